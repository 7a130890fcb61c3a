"""WARC records, byte for byte as crawlers write them."""

import gzip
import io
import zipfile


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


def arc(pages, version=1):
    """The records of an ARC file, given the HTTP message of each address."""
    more = "" if version == 1 else " 200 - - 0 crawl.arc"
    notes = f"{version} 0 Test\nURL IP-address Archive-date Content-type Archive-length\n".encode()
    blocks = {"filedesc://crawl.arc": notes, **pages}
    return [
        f"{url} 192.0.2.1 20050614070159 text/html{more} {len(block)}\n".encode() + block + b"\n"
        for url, block in blocks.items()
    ]


def zipped(files, compression=zipfile.ZIP_STORED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", compression) as bundle:
        for name, content in files.items():
            bundle.writestr(zipfile.ZipInfo(name), content, compression)
    return packed.getvalue()


def wacz(*warcs, compression=zipfile.ZIP_STORED):
    files = {f"archive/{n}.warc{'.gz' * (one[:4] != b'WARC')}": one for n, one in enumerate(warcs)}
    index = {"indexes/index.cdx.gz": gzip.compress(b"example,a)/ 2025 {}", mtime=0)}
    return zipped({"pages/pages.jsonl": "{}", **files, **index, "datapackage.json": "{}"}, compression)
