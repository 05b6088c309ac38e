"""Serves a built book.

The offline zip carries this file as serve.py, so it needs only the standard library of Python 3.9.
"""

from __future__ import annotations

import gzip
import re
import socket
import struct
import sys
import traceback
from argparse import ArgumentParser
from contextlib import suppress
from functools import lru_cache, partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from socketserver import TCPServer
from typing import BinaryIO

# Windows takes these from its registry, where they are often wrong or missing.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}
# A browser may keep these for good: Python's folder, and the files with a hash in their names.
NAMED_BY_CONTENTS = re.compile(
    r"/_static/logitlab/(python-\w+/.+|[^/]+-([A-Z2-7]{8}|[\da-f]{10})\.\w+)$"
)
# SIOCGIFADDR, the request that asks a network interface for its address.
ADDRESS_REQUEST = {"linux": 0x8915, "darwin": 0xC0206921}


@lru_cache(maxsize=128)
def _compressed(path: Path, _version: str) -> bytes:
    return gzip.compress(path.read_bytes(), compresslevel=6)


class BookHandler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: BookServer

    def send_head(self) -> BytesIO | BinaryIO | None:
        path = Path(self.translate_path(self.path))
        if not path.is_file():
            return super().send_head()
        version = f'"{path.stat().st_mtime_ns}-{path.stat().st_size}"'
        unchanged = self.headers.get("If-None-Match") == version
        self.send_response(HTTPStatus.NOT_MODIFIED if unchanged else HTTPStatus.OK)
        self.send_header("ETag", version)
        lasting = NAMED_BY_CONTENTS.search(path.as_posix())
        self.send_header("Cache-Control", "max-age=31536000, immutable" if lasting else "no-cache")
        if self.server.latest:
            self.send_header("Logitlab-Latest", "always")
        if unchanged:
            self.end_headers()
            return None
        if path.suffix in TYPES and "gzip" in self.headers.get("Accept-Encoding", ""):
            body = _compressed(path, version)
            self.send_header("Content-Encoding", "gzip")
        else:
            body = path.read_bytes()
        self.send_header("Content-Type", TYPES.get(path.suffix) or self.guess_type(path))
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return BytesIO(body)

    def log_message(self, format: str, *args: object) -> None:
        """A line for each request would bury the address."""


class BookServer(ThreadingHTTPServer):
    # A whole class opens the page at the same moment.
    request_queue_size = 128
    # On Windows this would let a second server take a port that is in use.
    allow_reuse_address = sys.platform != "win32"
    # Whether browsers are to prefer what it serves to the copy that they keep for use offline.
    latest = False

    def __init__(self, folder: Path, port: int, host: str = "127.0.0.1") -> None:
        super().__init__((host, port), partial(BookHandler, directory=str(folder)))

    def server_bind(self) -> None:
        """Without the usual look-up of this computer's name, which stalls with no network."""
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]

    def handle_error(self, request: object, client_address: object) -> None:
        """Browsers hang up in the middle of a download whenever a reader turns the page."""
        if not isinstance(sys.exc_info()[1], ConnectionError):
            traceback.print_exc()


def serve(folder: Path, port: int, classroom: bool = False) -> None:
    """Serve on this computer alone or, for a `classroom`, to everyone on its network."""
    try:
        server = BookServer(folder, port, "0.0.0.0" if classroom else "127.0.0.1")
    except (OSError, OverflowError) as error:
        raise OSError(f"Cannot use port {port} ({error}). Choose another with --port.") from None
    server.latest = True
    with server:
        print(f"The book is at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops)", flush=True)
        if classroom:
            print(_invitation(server.server_port), flush=True)
        with suppress(KeyboardInterrupt):
            server.serve_forever()


def _invitation(port: int) -> str:
    links = [f"http://{host}:{port}/" for host in own_addresses() if not host.startswith("127.")]
    if not links:
        return "This computer is on no network yet. Join the class's, and start this again."
    return "Others on this network can open " + "\n  or ".join(links)


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses. Its name is no use to classmates, whose computers may not
    know it, and a room with no internet has no outward route to ask about."""
    if sys.platform not in ADDRESS_REQUEST:
        return socket.gethostbyname_ex(socket.gethostname())[2]
    import fcntl

    addresses = []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        for _, interface in socket.if_nameindex():
            # An interface that is not connected has no address.
            with suppress(OSError):
                name = struct.pack("256s", interface.encode())
                reply = fcntl.ioctl(handle, ADDRESS_REQUEST[sys.platform], name)
                addresses.append(socket.inet_ntoa(reply[20:24]))
    return addresses


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 finds a free one")
    parser.add_argument(
        "--classroom", action="store_true", help="let others on the network read it"
    )


def main() -> None:
    parser = ArgumentParser(description="Serves the book in the folder site/, beside this file.")
    add_arguments(parser)
    arguments = parser.parse_args()
    site = Path(__file__).resolve().with_name("site")
    if not site.is_dir():
        sys.exit("The folder site/ must be beside this file. Unpack the whole zip first.")
    try:
        serve(site, arguments.port, arguments.classroom)
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
