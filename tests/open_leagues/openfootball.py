"""A local stand-in for openfootball."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd

from ..reading.files import season, unplayed


def published(year, played=30):
    """One season as openfootball writes it."""
    records = [
        {"date": f"{day:%Y-%m-%d}", "team1": home, "team2": away, "score": {} if pd.isna(goals[0]) else {"ft": goals}}
        for day, home, away, *goals in unplayed(season(f"{year}-08-17", seed=year), played).to_numpy()
    ]
    return json.dumps({"name": f"League of {year} {year}/{(year + 1) % 100}", "matches": records}).encode()


@contextmanager
def openfootball(files):
    """Serve each path's bytes or status code, or wait for its event. Yields the address and the paths asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            content = files.get(self.path, 404)
            if isinstance(content, threading.Event):
                content.wait()
            elif isinstance(content, int):
                self.send_error(content)
            else:
                self.send_response(200)
                self.end_headers()
                self.wfile.write(content)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()
