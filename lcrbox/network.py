"""Finds this computer's names, and its address on the home network."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

PORT = 8527
HOTSPOT_ADDRESS = "10.42.0.1"
RESOLVER = Path("/etc/resolv.conf")
HOME_DOMAINS = ("local", "lan", "home.arpa")
# No system says which interface leads to the home network, so these go by its name.
VPN_OR_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|zt|ipsec|nordlynx|docker|br-|virbr|lxc|lxd|cni|podman|vmnet|vboxnet)"
    r"|vpn|tunnel|tailscale|wireguard|zerotier|virtual",
    re.IGNORECASE,
)
WIFI_OR_CABLE = re.compile(r"^(wl|en|eth)|wi-?fi|wireless|ethernet", re.IGNORECASE)


def short_name() -> str:
    """Return the host name, in lower case and with no domain."""
    return socket.gethostname().partition(".")[0].lower()


def own_names() -> set[str]:
    """List the host name, bare and under each domain that a home network may give it."""
    domains = list(HOME_DOMAINS)
    with suppress(OSError):
        for line in RESOLVER.read_text(errors="replace").splitlines():
            if found := re.match(r"(?:search|domain)\s([^#;]*)", line):
                domains += found[1].split()
    under = (f"{short_name()}.{domain}".rstrip(".").lower() for domain in domains)
    return {socket.gethostname().lower(), short_name(), *under}


def home_address() -> str:
    """Return the address at which a guest's phone is likeliest to find this computer, if any."""
    import ifaddr

    usual = _default_routes_address()
    ranked = []
    for adapter in ifaddr.get_adapters():
        if VPN_OR_VIRTUAL.search(adapter.nice_name):
            continue
        is_hardware = bool(WIFI_OR_CABLE.search(adapter.nice_name))
        for each in adapter.ips:
            if not isinstance(each.ip, str):
                continue  # It is an IPv6 address.
            address = IPv4Address(each.ip)
            if address.is_loopback:
                continue
            has_neighbours = each.network_prefix < 31 and not address.is_link_local
            is_usual = each.ip == usual
            # The default route decides only between real interfaces, as a VPN may have any name.
            is_usual_hardware = is_hardware and is_usual
            is_homelike = each.ip.startswith("192.168.")
            rank = (has_neighbours, is_hardware, is_usual_hardware, is_homelike, is_usual)
            ranked.append((rank, each.ip))
    return max(ranked)[1] if ranked else ""


def _default_routes_address() -> str:
    """Return this computer's address on its default route, if any.

    Connecting a UDP socket only asks the kernel for a route, and sends nothing.
    """
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        # This address is reserved for documentation, so no local network has it.
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    return ""
