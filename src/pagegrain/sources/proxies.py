"""Which proxy the environment names for an address."""

import os
from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass


def proxy_for(address: str) -> str | None:
    parts, proxies = urlsplit(address), getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(parts.netloc) or _is_in_an_exempt_range(parts.hostname or ""):
        return None
    return proxy


def _is_in_an_exempt_range(host: str) -> bool:
    """As curl does, and urllib does not: no_proxy may hold ranges such as 10.0.0.0/8."""
    for entry in os.environ.get("no_proxy", os.environ.get("NO_PROXY", "")).split(","):
        with suppress(ValueError):
            if ip_address(host) in ip_network(entry.strip(), strict=False):
                return True
    return False
