"""Where a room can be reached, and its link as the host's page shows it."""

import ipaddress
import re
import socket
from contextlib import suppress

import psutil
import segno

from tabletop_widgets.i18n import tr
from tabletop_widgets.session.protocol import Json

LOOPBACK, EVERYWHERE = "127.0.0.1", ("0.0.0.0", "::", "", "*")
_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|tailscale|zt|.*virtual", re.I
)


def local_network() -> str:
    """This computer's private address, from its interfaces. With none, it is loopback."""
    states = psutil.net_if_stats()
    found = [
        (bool(_VIRTUAL.match(name)), not each.address.startswith("192.168."), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in states and states[name].isup
        if _is_private(each.address)
    ]
    return str(min(found)[-1]) if found else LOOPBACK


def _is_private(ip: str) -> bool:
    address = ipaddress.ip_address(ip)
    return address.is_private and not (address.is_loopback or address.is_link_local)


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    return host == "localhost"


def origin(ip: str, port: int) -> str:
    host = local_network() if ip in EVERYWHERE else ip
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def reach(ip: str) -> str:
    if is_loopback(ip):
        return tr("Only this computer can open this link.")
    return tr("Anyone on this network who has the link can join. The connection is not encrypted.")


def link(url: str, reach: str) -> Json:
    code = segno.make_qr(url, error="l").svg_inline(border=3, light="#fff", omitsize=True)
    return {"url": url, "code": code, "reach": reach}
