"""WARC records, byte for byte as crawlers write them."""

import gzip


def record(kind, url, block=b"", headers=None):
    fields = {
        "WARC-Type": kind,
        "WARC-Target-URI": url,
        "WARC-Date": "2025-01-01T00:00:00Z",
        "Content-Type": f"application/http; msgtype={kind}",
        **(headers or {}),
        "Content-Length": len(block),
    }
    return b"WARC/1.0\r\n" + _lines(fields) + block + b"\r\n\r\n"


def response(url, body, headers=None, *, status="200 OK", warc_headers=None):
    head = f"HTTP/1.1 {status}\r\n".encode() + _lines({"Content-Type": "text/html", **(headers or {})})
    return record("response", url, head + (body.encode() if isinstance(body, str) else body), warc_headers)


def compressed(records):
    return b"".join(gzip.compress(one, mtime=0) for one in records)


def chunked(body, size=7):
    pieces = [body[start : start + size] for start in range(0, len(body), size)]
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in [*pieces, b""])


def _lines(fields):
    lines = (f"{name}: {value}\r\n" for name, value in fields.items() if value is not None)
    return "".join(lines).encode() + b"\r\n"
