"""Rooms behind a Jupyter server with Binder's flags, and behind a real JupyterHub."""

import json
import os
import sys
from contextlib import contextmanager

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import tabletop_widgets as tw
from tests.browser.lab import ROOT, free_port, server
from tests.server.guest import PATIENCE, Guest, fetch, until

PROXY = ROOT / "js/node_modules/.bin/configurable-http-proxy"
HUB = """
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{api}"
c.ConfigurableHTTPProxy.command = [{proxy!r}]
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.spawner_class = "simple"
c.JupyterHub.api_tokens = {{{token!r}: "ann"}}
c.Authenticator.allowed_users = {{"ann"}}
c.Spawner.cmd = [{python!r}, "-m", "jupyterhub.singleuser"]
c.Spawner.args = ["--allow-root"]
c.Spawner.env_keep = ["PATH", "PYTHONPATH", "TABLETOP_WIDGETS_HOME"]
c.Spawner.http_timeout = 120
c.SimpleLocalProcessSpawner.home_dir_template = {home!r}
"""


@contextmanager
def binder(home):
    def flags(port, token):
        app = {
            "base_url": "/user/ann/",
            "token": token,
            "trust_xheaders": True,
            "allow_origin": "*",
        }
        ours = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
        return [*ours, *(f"--ServerApp.{name}={value}" for name, value in app.items())]

    with server(home, flags=flags) as found:
        yield found


@contextmanager
def hub(home):
    if not PROXY.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Run npm ci in js/.")

    def flags(port, token):
        paths = {"proxy": str(PROXY), "python": sys.executable, "home": str(home)}
        (home / "hub.py").write_text(
            HUB.format(hub=free_port(), api=free_port(), token=token, **paths)
        )
        return ["-f", "hub.py", f"--JupyterHub.bind_url=http://127.0.0.1:{port}"]

    with server(home, ("-m", "jupyterhub"), flags) as (address, token):
        key = {"Authorization": f"token {token}"}
        until(lambda: fetch(f"{address}/hub/api/users/ann/server", b"", **key).status in (201, 202))
        until(lambda: fetch(f"{address}/user/ann/api/status", **key).status == 200)
        yield address, token


def run(kernel, code):
    """Start a cell, and return the first thing that it prints."""
    header = {"msg_id": code, "msg_type": "execute_request", "session": "test", "version": "5.3"}
    rest = {"parent_header": {}, "metadata": {}, "channel": "shell"}
    kernel.send(json.dumps({"header": header, "content": {"code": code, "silent": False}} | rest))
    while True:
        message = json.loads(kernel.recv(PATIENCE))
        assert message["msg_type"] != "error", message["content"]
        if message["msg_type"] == "stream":
            return message["content"]["text"].strip()


@pytest.mark.slow
@pytest.mark.parametrize("jupyter", [binder, hub])
def test_a_guest_plays_through_the_server_and_gets_nothing_else(jupyter, tmp_path):
    with jupyter(tmp_path) as (address, token):
        api, key = f"{address}/user/ann/api", {"Authorization": f"token {token}"}
        id = json.load(fetch(f"{api}/kernels", b"{}", **key))["id"]
        channels = f"ws{api.removeprefix('http')}/kernels/{id}/channels"
        with connect(
            channels, additional_headers=key, proxy=None, max_size=None, max_queue=None
        ) as kernel:
            code = "import tabletop_widgets as tw; room = tw.host('goose'); print(room.url)"
            url = address + run(kernel, code)
            assert fetch(url).status == fetch(url + "page.js").status == 200
            ann = Guest(url, "Ann")
            run(kernel, "room.start(); print('dealt', flush=True); import time; time.sleep(600)")
            ann.wait(lambda: "items" in ann.frame).ask("move", move="throw")
            ann.wait(lambda: ann.frame["step"] == 2)  # the bot's, while the cell runs

        def activity():
            paths = "status", f"kernels/{id}"
            found = (fetch(f"{api}/{path}?no_track_activity=1", **key) for path in paths)
            return [json.load(each)["last_activity"] for each in found]

        before = activity()
        ann.ask("rules")
        assert [now > then for now, then in zip(activity(), before)] == [True, True]
        assert token not in "".join(ann.heard)
        assert {fetch(f"{api}/{path}").status for path in ("kernels", "contents")} == {403}
        assert fetch(url[:-2] + "/").status == 404
        with pytest.raises(InvalidStatus, match="403"):
            Guest(url, origin="http://localhost:1")


def test_a_hub_without_our_extension_is_explained(monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", "/user/ann/")
    with pytest.raises(tw.TabletopError, match="restart the server"):
        tw.host("goose")
