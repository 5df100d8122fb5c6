"""A local server that stands in for any host. See `core.sources.addresses.stand_in`."""

import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SHEET = "https://docs.google.com/spreadsheets/d/1SecretId_x/edit?usp=sharing#gid=7"
EXPORT = "/docs.google.com/spreadsheets/d/1SecretId_x/export?format=csv&gid=7"
EXPORTED = "/doc-0s-sheets.googleusercontent.com/export/abc"


@dataclass
class StandIn:
    files: dict  # by path: bytes, a status, a status with headers and bytes, or an event to wait for
    address: str = ""
    asked: list = field(default_factory=list)  # the path of each request
    headers: list = field(default_factory=list)  # and its headers

    def share_sheet(self, content):
        """Serve `SHEET` as Google does: by a redirect, and under its title."""
        name = "attachment; filename=\"Comt-Results.csv\"; filename*=UTF-8''Comt%C3%A9%20-%20Results.csv"
        self.files[EXPORT] = 307, {"Location": f"https:/{EXPORTED}"}, b""
        self.files[EXPORTED] = 200, {"Content-Disposition": name}, content

    def publish(self, code, year, content):
        """Serve a winter season where openfootball does."""
        folder = "/raw.githubusercontent.com/openfootball/football.json/master"
        self.files[f"{folder}/{year}-{(year + 1) % 100}/{code}.json"] = content


@contextmanager
def stand_in(files=None):
    served = StandIn({} if files is None else files)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            served.asked.append(self.path)
            served.headers.append(dict(self.headers))
            match served.files.get(self.path, 404):
                case threading.Event() as event:
                    event.wait()
                case int(status):
                    self.send_error(status)
                case bytes(content):
                    self.reply(200, {}, content)
                case reply:
                    self.reply(*reply)

        def reply(self, status, headers, content):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        served.address = f"http://127.0.0.1:{server.server_port}"
        yield served
        server.shutdown()
