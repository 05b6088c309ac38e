"""The book's own server, on loopback, with the controls that tests and benchmarks need.

Playwright's routes do not see the requests of shared and service workers, so faults are put here.
"""

import threading
import time
from collections import Counter
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from logitlab.publish.site.server import BookHandler, BookServer
from tests.browser.abridged import abridged

CHUNK_BYTES = 16_384


class Host(BookServer):
    """A static host. A `poor` one knows neither .wasm nor .mjs, and lets nothing be cached."""

    def __init__(self, folder, poor):
        super().__init__(folder, 0)
        self.RequestHandlerClass = partial(Handler, directory=str(folder))
        self.folder = folder
        self.poor = poor
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.is_up = True
        self.bits_per_second = None
        self.faults = {}  # file name -> a function that answers the request instead
        self.only = None  # the kinds of card to leave in a numbered chapter, or None for all of it
        self.asked = []  # the path of each request
        self.sent = Counter()  # bytes, by path
        self._line = threading.Lock()

    def files_asked(self):
        return [file_name(path) for path in self.asked]

    def transmit(self, path, size):
        """Count these bytes, and take as long as they would on a line that all requests share."""
        with self._line:
            self.sent[path] += size
            if self.bits_per_second:
                time.sleep(8 * size / self.bits_per_second)


class Handler(BookHandler):
    def do_GET(self):
        fault = self.server.faults.get(file_name(self.path))
        path = Path(self.translate_path(self.path))
        self.server.asked.append(self.path)
        if fault:
            fault(self)
        elif self.server.only is not None and path.match("chapters/[0-9]*.html"):
            replaced(abridged(path, self.server.only))(self)
        else:
            self.serve()

    def serve(self):
        super().do_GET()

    def parse_request(self):
        if not self.server.is_up:
            raise ConnectionResetError
        return super().parse_request()

    def copyfile(self, source, outputfile):
        while chunk := source.read(CHUNK_BYTES):
            self.server.transmit(self.path, len(chunk))
            outputfile.write(chunk)

    def send_header(self, keyword, value):
        if self.server.poor and keyword == "Cache-Control":
            return
        is_unknown = self.server.poor and file_name(self.path).endswith((".wasm", ".mjs"))
        if is_unknown and keyword == "Content-Type":
            value = "application/octet-stream"
        super().send_header(keyword, value)

    def end_headers(self):
        if self.server.poor:
            super().send_header("Cache-Control", "no-store")
        super().end_headers()


def file_name(path):
    return urlsplit(path).path.rpartition("/")[2]


@contextmanager
def serving(folder, poor=False):
    with Host(folder, poor) as host:
        threading.Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def missing(request):
    request.send_error(404)


def replaced(body):
    def answer(request):
        request.send_response(200)
        request.send_header("Content-Type", "text/html")
        request.send_header("Content-Length", str(len(body)))
        request.end_headers()
        request.wfile.write(body)

    return answer
