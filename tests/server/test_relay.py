"""Rooms behind a Jupyter server with Binder's flags, and behind a real JupyterHub."""

import json
import re
import sys
from contextlib import contextmanager, nullcontext
from importlib.util import find_spec, module_from_spec
from unittest.mock import Mock

import pytest
from tornado.web import Application
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import tabletop_widgets as tw
from tabletop_widgets.server import pages, relay
from tests.browser.lab import ROOT, free_port, lab_flags, server
from tests.server.guest import PATIENCE, Guest, fetch, until
from tests.skips import needed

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
BINDER_FLAGS = [
    "--ServerApp.base_url=/user/ann/",
    "--ServerApp.trust_xheaders=True",
    "--ServerApp.allow_origin=*",
]


@contextmanager
def binder(home):
    def flags(port, token):
        return lab_flags(port, token) + BINDER_FLAGS

    with server(home, flags=flags) as found:
        yield found


@contextmanager
def hub(home):
    needed(PROXY.exists(), "Run `npm ci` in js/, for JupyterHub's proxy.")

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
        with nullcontext() if jupyter is binder else pytest.raises(InvalidStatus, match="403"):
            Guest(url, origin="http://localhost:1")  # Binder allows any origin
        if jupyter is binder:  # which listens only on loopback here
            for each in url, f"{api}/status":
                assert fetch(each, Host="site.test", **key).status == 403


@pytest.mark.parametrize(
    ("allowed", "pattern", "origins"),
    [
        ("", None, []),
        ("*", None, ["school", "other"]),
        ("https://school", re.compile(".*"), ["school"]),
        ("", re.compile("https://sch"), ["school"]),
    ],
)
def test_the_relay_accepts_the_other_origins_that_jupyter_does(allowed, pattern, origins):
    app = Application(allow_origin=allowed, allow_origin_pat=pattern)
    request = Mock(headers={"Host": "inside"})
    socket = relay.RelaySocket(app, request, folder=None, sockets=set(), limit=1)
    names = ["school", "other"]
    assert [name for name in names if socket.check_origin(f"https://{name}")] == origins


def test_the_relay_loads_in_a_jupyter_server_from_before_2_13(monkeypatch):
    monkeypatch.delattr("jupyter_server.auth.decorator.allow_unauthenticated", raising=False)
    spec = find_spec(relay.__name__)
    spec.loader.exec_module(again := module_from_spec(spec))
    assert again.RelayPage.get is pages.RoomPage.get


def test_a_hub_without_our_extension_is_explained(monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", "/user/ann/")
    with pytest.raises(tw.TabletopError, match="restart the server"):
        tw.host("goose")
