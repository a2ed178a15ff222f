"""A site, built with npm's Pyodide and served as plain files from a sub-path."""

import hashlib
import json
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.skips import needed

from .lab import ROOT

PYODIDE = ROOT / "js" / "node_modules" / "pyodide"
WHEELS = ROOT / ".venv" / "wasm"
DOWNLOAD = "Run `bash .ci/download-wasm`, for the NumPy that the site's tests load."


def pyodide_with_numpy(folder):
    """It has no SciPy, so a site that bundles it has to do without."""
    needed(PYODIDE.exists(), "Run `npm ci` in js/, for the Pyodide that the site's tests use.")
    wheel = needed(next(WHEELS.glob("numpy-*.whl"), None), DOWNLOAD)
    shutil.copytree(PYODIDE, folder)
    shutil.copy(wheel, folder)
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
    lock["packages"]["numpy"] |= {"file_name": wheel.name, "sha256": digest}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    return folder


class Files(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.asked.append(self.path)

    def end_headers(self):
        if self.server.max_age:
            self.send_header("Cache-Control", f"max-age={self.server.max_age}")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def hosting(site, max_age=0):
    """Its address, and the server, whose `asked` lists each request."""
    handler = partial(Files, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.asked, server.handle_error, server.max_age = [], lambda *_: None, max_age
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}/", server
        finally:
            server.shutdown()
