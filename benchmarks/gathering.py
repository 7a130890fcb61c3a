"""Peak memory while the pages of a sitemap index are fetched into a cache, for few pages and for many.

    python benchmarks/gathering.py [PAGES]

Exits with 1 if the many need much more than the few.
"""

import gzip
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from tempfile import TemporaryDirectory

FEW, MANY = 1000, 100_000
A_SITEMAP = 50_000  # the most addresses that the protocol allows
MOST_GROWTH = 1.3

READER = """
import resource, sys
import pagegrain as pg
with pg.Client(delay=0, cache="cache.warc.gz") as client:
    count = sum(1 for _ in client.pages(sys.argv[1]))
print(count, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


class Site(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        kind, *numbers = self.path.strip("/").split("/")
        site, body = f"http://{self.headers['Host']}", f"<h1>Item {self.path}</h1>".encode()
        if kind == "index":
            count = int(numbers[0])
            maps = (f"{site}/map/{n}/{min(n + A_SITEMAP, count)}" for n in range(0, count, A_SITEMAP))
            body = listing("sitemapindex", "sitemap", list(maps))
        elif kind == "map":
            body = listing("urlset", "url", [f"{site}/item/{n}" for n in range(*map(int, numbers))])
        self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))

    def log_message(self, *_: object) -> None:
        pass


def listing(root: str, entry: str, addresses: list[str]) -> bytes:
    entries = "".join(f"<{entry}><loc>{address}</loc></{entry}>" for address in addresses)
    return gzip.compress(f"<{root}>{entries}</{root}>".encode())


def peak(port: int, pages: int) -> int:
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-c", READER, f"http://127.0.0.1:{port}/index/{pages}"]
        count, memory = map(int, subprocess.check_output(command, cwd=folder).split())
    if count != pages:
        sys.exit(f"Got {count:,} of {pages:,} pages.")
    return memory


def main() -> int:
    many = int(sys.argv[1]) if len(sys.argv) > 1 else MANY
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        small, large = (peak(server.server_port, pages) for pages in (FEW, many))
        server.shutdown()
    print(f"{many:,} pages need {large / small:.2f} times the memory of {FEW:,} ({large:,} and {small:,}).")
    return int(large / small > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
