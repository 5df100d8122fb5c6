"""A reverse proxy on this computer, which passes WebSockets and makes each request look as if it came directly."""

import re
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


@contextmanager
def proxy(target, as_a_forwarder=False):
    """It rewrites Host to the server's own. `as_a_forwarder`, it rewrites Origin too, and adds X-Forwarded-For."""
    upstream = urlsplit(target)

    def rewritten(data):
        host = f"\r\nHost: {upstream.netloc}" + ("\r\nX-Forwarded-For: 127.0.0.1" if as_a_forwarder else "")
        data = re.sub(rb"\r\nHost: [^\r]*", host.encode(), data)
        return re.sub(rb"\r\nOrigin: [^\r]*", f"\r\nOrigin: {target}".encode(), data) if as_a_forwarder else data

    def pump(source, sink, change):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                sink.sendall(change(data))
            sink.shutdown(socket.SHUT_WR)

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection((upstream.hostname, upstream.port)) as server:
                threading.Thread(target=pump, args=(self.request, server, rewritten), daemon=True).start()
                pump(server, self.request, bytes)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_address[1]}"
        server.shutdown()
