"""Where a room can be reached, and its link as the host's page shows it."""

import ipaddress
import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import psutil
import segno
from tornado.httputil import split_host_and_port

from tabletop_widgets.engine import SetupError
from tabletop_widgets.i18n import tr
from tabletop_widgets.session.hosts.schema import Invitation, Link

from . import platforms

LOOPBACK, EVERYWHERE = "127.0.0.1", ("0.0.0.0", "::", "", "*")
MAX_ADDRESSES = 6
_VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|veth|virbr|lx[cd]br|cni|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|docker|podman|vmnet|vmware|vbox|virtual|vpn|wireguard|tailscale|zerotier|bluetooth",
    re.I,
)
# Windows may call one "Ethernet 2". These are VirtualBox, VMware, Hyper-V, Parallels and Docker.
_VIRTUAL_HARDWARE = "0a0027", "005056c0", "00155d", "001c42", "0242"


def of_this_computer() -> list[str]:
    """List our addresses, with the likeliest to reach a phone first; with no network, loopback."""
    if platforms.is_sealed():
        raise SetupError(
            "Guests cannot reach a kernel on Colab or Kaggle. "
            "Host on your own computer, on Binder or on a JupyterHub."
        )
    states = psutil.net_if_stats()
    found = [
        (_rank(name, entry, entries), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in states and states[name].isup and _is_usable(entry)
    ]
    return [*dict.fromkeys(ip for _, ip in sorted(found))][:MAX_ADDRESSES] or [LOOPBACK]


def _is_usable(entry: Any) -> bool:
    if entry.family != socket.AF_INET:
        return False
    address = ipaddress.ip_address(entry.address)
    return not (address.is_loopback or address.is_link_local or address.is_unspecified)


def _rank(adapter: str, entry: Any, entries: Sequence[Any]) -> tuple[bool, ...]:
    """The reasons to doubt one of an adapter's addresses, with the strongest first."""
    hardware = "".join(each.address for each in entries if each.family == psutil.AF_LINK)
    is_virtual = re.sub("[:-]", "", hardware.lower()).startswith(_VIRTUAL_HARDWARE)
    is_tunnel = entry.netmask == "255.255.255.255"
    return (
        is_virtual or is_tunnel or bool(_VIRTUAL_NAME.search(adapter)),
        entry.address.endswith(".1"),  # a computer is the gateway of the networks that it makes
        not re.match("wl|wi-?fi", adapter, re.I),  # phones are on the wireless one
        ipaddress.ip_address(entry.address).is_global,
        not entry.address.startswith("192.168."),
    )


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    return host == "localhost"


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def reach(url: str, is_local: bool = False) -> str:
    """Who can open a link that leads straight to us. A local server listens only on loopback."""
    host = urlsplit(url).hostname or ""
    if is_local or is_loopback(host):
        return tr("Only this computer can open this link.")
    with suppress(ValueError):
        if ipaddress.ip_address(host).is_global:
            return tr(
                "This address is public, so anyone who has the link may be able to join. "
                "The connection is not encrypted."
            )
    return tr("Anyone on this network who has the link can join. The connection is not encrypted.")


def link(url: str, reach: str) -> Link:
    code = segno.make_qr(url, error="l").svg_inline(border=3, light="#fff", omitsize=True)
    return {"url": url, "code": code, "reach": reach}


def relayed_link(page: str, path: str) -> Invitation:
    """Return the link to a path on a Jupyter server, at the origin of the host's own page."""
    scheme, host, *_ = urlsplit(page[:200])
    url = f"{scheme}://{host}{path}" if scheme in ("http", "https") else path
    words: str = tr("Anyone who has the link can join. It does not open your notebooks.")
    if is_loopback(split_host_and_port(host)[0]):
        words = reach(url)
    return {**link(url, words), "others": []}
