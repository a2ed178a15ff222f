"""Which address a link names, and who may connect. Adapters are mocked; only loopback is bound."""

import errno
import socket
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tornado import netutil
from websockets.exceptions import InvalidStatus

import tabletop_widgets as tw
from tabletop_widgets import cli
from tabletop_widgets.cli import serving
from tabletop_widgets.server import addresses, platforms
from tests.browser.lab import ROOT, free_port
from tests.server.guest import Guest, fetch
from tests.widgets.page import Page

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has 127.0.0.2.")

# Each computer's adapters, as a name, an address, and any hardware address. The first is right.
COMPUTERS = {
    "Linux with Docker": ["enp3s0|10.0.0.7", "docker0|172.17.0.1", "virbr0|192.168.122.1"],
    "Windows with VMware": ["Ethernet|10.4.2.9", "VMware Network Adapter VMnet8|192.168.80.1"],
    "Windows with VirtualBox": ["Ethernet|10.4.2.9", "Ethernet 2|192.168.56.2|0A-00-27-00-00-0B"],
    "Windows with WSL": ["Беспроводная сеть|172.20.10.4", "vEthernet (WSL)|192.168.208.1"],
    "Windows with a hotspot": ["Ethernet|10.4.2.9", "Local Area Connection* 2|192.168.137.1"],
    "Hyper-V": ["vEthernet (External)|10.4.2.9", "vEthernet (Default Switch)|192.168.16.1"],
    "a campus with public addresses": ["en0|131.111.8.46", "bridge100|192.168.64.1"],
    "a campus in 100.64/10": ["Wi-Fi|100.72.3.15", "Tailscale|100.101.5.6"],
    "a cable to a printer": ["wlp2s0|10.0.0.7", "eth0|192.168.0.5"],
    "a private address beside a public one": ["eth1|172.16.0.7", "eth0|131.111.8.46"],
}


def plug_in(patch, adapters, down=()):
    found = {}
    for name, ip, *hardware in (each.split("|") for each in adapters):
        found[name] = [SimpleNamespace(family=socket.AF_INET, address=ip, netmask="255.255.0.0")]
        found[name] += [SimpleNamespace(family=psutil.AF_LINK, address=each) for each in hardware]
    patch.setattr("psutil.net_if_addrs", lambda: found)
    states = {name: SimpleNamespace(isup=name not in down) for name in found}
    patch.setattr("psutil.net_if_stats", lambda: states)


@pytest.fixture
def binds(monkeypatch):
    """The addresses that were asked for. Whatever they are, only 127.0.0.1 is bound."""
    asked, getaddrinfo = [], socket.getaddrinfo

    def loopback(host, port, *more, **options):
        asked.append(host)
        is_ours = str(host).startswith("127.")
        return getaddrinfo(host if is_ours else "127.0.0.1", port, *more, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback)
    return asked


def link_of(**options):
    room = tw.host("goose", **options)
    link = Page(room).frame["room"]["link"]
    room.close()
    return link


@pytest.mark.parametrize("adapters", COMPUTERS.values(), ids=COMPUTERS)
def test_the_link_names_the_real_network_and_offers_the_rest(adapters, monkeypatch, binds):
    plug_in(monkeypatch, ["lo|127.0.0.1", "Bluetooth|169.254.3.3", *adapters[::-1]])
    link, ips = link_of(ip="0.0.0.0"), [each.split("|")[1] for each in adapters]
    assert urlsplit(link["url"]).hostname == ips[0]
    assert sorted(urlsplit(each["url"]).hostname for each in link["others"]) == sorted(ips[1:])
    assert ("is public" in link["reach"]) == ips[0].startswith("131.")


@given(st.permutations([*COMPUTERS["Linux with Docker"], "wlan0|192.168.1.2", "tun0|10.8.0.6"]))
def test_the_order_of_adapters_does_not_matter_and_one_that_is_down_is_left_out(adapters):
    with pytest.MonkeyPatch.context() as patch:
        plug_in(patch, adapters, down=["wlan0"])
        assert addresses.of_this_computer() == [
            "10.0.0.7",
            "10.8.0.6",
            "192.168.122.1",
            "172.17.0.1",
        ]


@pytest.mark.parametrize("ip", [None, "0.0.0.0"])
def test_with_no_network_the_link_is_said_to_be_for_this_computer(ip, monkeypatch, binds):
    plug_in(monkeypatch, ["lo|127.0.0.1"])
    link = link_of(ip=ip)
    assert link["url"].startswith("http://127.0.0.1:")
    assert link["reach"] == "Only this computer can open this link."


@pytest.mark.parametrize("ip", ["::", "*"])
def test_every_address_includes_the_ipv4_one_that_the_link_names(ip, monkeypatch, binds):
    plug_in(monkeypatch, ["eth0|10.0.0.7"])
    assert urlsplit(link_of(ip=ip)["url"]).hostname == "10.0.0.7"
    assert binds == [None]


@linux_only
def test_every_address_that_is_offered_answers(monkeypatch):
    monkeypatch.setattr(addresses, "of_this_computer", lambda: ["127.0.0.1", "127.0.0.2"])
    room = tw.host("goose")
    (other,) = Page(room).frame["room"]["link"]["others"]
    assert other["url"] == room.url.replace("127.0.0.1", "127.0.0.2")
    assert len(Guest(room.url, "Ann").frame["room"]["people"]) == 2
    assert len(Guest(other["url"], "Bo").frame["room"]["people"]) == 3
    room.close()


@pytest.fixture
def printed(monkeypatch, tmp_path, capsys):
    """What the command prints before its user presses Ctrl+C."""

    def interrupt(_seconds):
        raise KeyboardInterrupt

    def run(line):
        cli.main([str(tmp_path), "--no-browser", *line.split()])
        return capsys.readouterr().out

    monkeypatch.setattr(serving, "time", SimpleNamespace(sleep=interrupt))
    return run


@pytest.mark.parametrize("what", ["--lobby", "--lesson 1"])
def test_the_terminal_says_who_can_join_and_lists_the_other_addresses(
    what, monkeypatch, binds, printed
):
    plug_in(monkeypatch, COMPUTERS["Windows with VMware"])
    words = printed(f"{what} --ip=0.0.0.0 --port=0")
    assert 0 < words.index("http://10.4.2.9:") < words.index("http://192.168.80.1:")
    assert "Only this computer" in printed(f"{what} --ip=127.0.0.1 --port=0")


@pytest.mark.parametrize("reserved", [1, 200])
def test_ports_that_windows_has_reserved_are_skipped(reserved, monkeypatch, printed):
    first, bind = free_port(), socket.socket.bind

    def windows(self, address):
        if address[1] in range(first, first + reserved):
            raise PermissionError(errno.EACCES, "WSAEACCES")
        bind(self, address)

    monkeypatch.setattr(netutil.socket.socket, "bind", windows)
    words = printed(f"--lobby --ip=127.0.0.1 --port={first}")
    assert "The lobby is at http://127.0.0.1:" in words and f":{first}/" not in words


@pytest.mark.parametrize("variable", ["COLAB_RELEASE_TAG", "KAGGLE_KERNEL_RUN_TYPE"])
def test_a_kernel_that_nobody_can_reach_offers_no_room(variable, monkeypatch, binds):
    plug_in(monkeypatch, ["eth0|172.28.0.12"])
    monkeypatch.setenv(variable, "1")
    for call in {"lesson": 1}, {"lesson": 1, "ip": "0.0.0.0"}:
        with pytest.raises(tw.TabletopError, match="cannot reach a kernel on Colab"):
            tw.host(**call)
    with pytest.raises(tw.TabletopError, match="Colab"):
        tw.host("goose")
    assert not Page(tw.lobby()).frame["invite"]


def test_a_room_on_loopback_answers_only_to_this_computers_names():
    room = tw.host("goose", ip="127.0.0.1")
    port = urlsplit(room.url).port
    names = ["localhost", "127.0.0.1", "[::1]", "site.test", "localhost.test", "127.0.0.1.test"]
    statuses = [fetch(room.url, Host=f"{name}:{port}").status for name in names]
    assert statuses == [200, 200, 200, 403, 403, 403]
    with (
        socket.create_connection(("127.0.0.1", port)) as rebound,
        pytest.raises(InvalidStatus, match="403"),
    ):
        Guest(room.url.replace("127.0.0.1", "site.test"), sock=rebound)
    room.close()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on open files.")
def test_a_full_class_connects_under_the_limit_on_open_files_that_macos_sets():
    script = (
        "import resource, tabletop_widgets as tw\n"
        "files = resource.RLIMIT_NOFILE\n"
        "resource.setrlimit(files, (256, resource.getrlimit(files)[1]))\n"
        "print(tw.host('goose', ip='127.0.0.1').url, resource.getrlimit(files)[0], flush=True)\n"
        "input()"
    )
    command, pipe = [sys.executable, "-c", script], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=ROOT) as host:
        url, limit = host.stdout.readline().split()
        assert int(limit) > 600
        platforms.claim_sockets()  # for this end of them
        with ExitStack() as stack:
            for _ in range(600):
                stack.enter_context(socket.create_connection(("127.0.0.1", urlsplit(url).port)))
            assert fetch(url).status == 200
        print(file=host.stdin, flush=True)


def test_on_windows_a_server_holds_fewer_sockets_than_select_takes(monkeypatch):
    platforms.claim_sockets()
    monkeypatch.setattr(platforms, "sys", SimpleNamespace(platform="win32"))
    room = tw.host("goose", ip="127.0.0.1")
    ann, address = Guest(room.url, "Ann"), ("127.0.0.1", urlsplit(room.url).port)
    assert fetch(room.url).headers["Connection"] == "close"  # so a page holds only its socket
    with ExitStack() as stack:
        for _ in range(510):
            stack.enter_context(socket.create_connection(address))
        with pytest.raises(OSError):
            fetch(room.url)
        assert not ann.ask("sync").get("failed")
    room.close()
