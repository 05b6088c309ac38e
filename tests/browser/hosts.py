"""A poor host, into which a test can put faults."""

from contextlib import suppress
from urllib.parse import urlsplit

from logitlab.publish.site.server import BookHandler


class PoorHost(BookHandler):
    """Playwright's routes do not see a shared worker's requests, so the faults are the server's."""

    def do_GET(self):
        name = urlsplit(self.path).path.rpartition("/")[2]
        self.server.asked.append(name)
        fault = self.server.faults.get(name)
        with suppress(ConnectionError):
            return fault(self) if fault else self.serve()

    def serve(self):
        super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def send_header(self, keyword, value):
        if keyword == "Content-Type" and urlsplit(self.path).path.endswith((".wasm", ".mjs")):
            value = "application/octet-stream"
        if keyword != "Cache-Control" or value == "no-store":
            super().send_header(keyword, value)


def missing(request):
    request.send_error(404)


def replaced(body, kind="text/html"):
    def answer(request):
        request.send_response(200)
        request.send_header("Content-Type", kind)
        request.send_header("Content-Length", str(len(body)))
        request.end_headers()
        request.wfile.write(body)

    return answer
