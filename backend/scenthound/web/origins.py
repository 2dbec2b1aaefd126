"""Tells this server's own pages from other sites that reach it through a visitor's browser."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from scenthound.config import ServerConfig
from scenthound.store.refusals import Forbidden

_READING = ("GET", "HEAD", "OPTIONS")


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


def is_shared(config: ServerConfig) -> bool:
    """Whether other machines can reach the server."""
    return bool(config.public_url) or not is_loopback(config.host)


def _host_name(url: str) -> str:
    try:
        parts = urlsplit(url)
        _ = parts.port  # raises if it is no port
        return parts.hostname or ""
    except ValueError:
        return ""


def check_host(connection: HTTPConnection, config: ServerConfig) -> None:
    """Another site can point its own name at this machine, so only known names are served."""
    name = _host_name("//" + connection.headers.get("host", ""))
    named = name and name in (config.host.lower(), _host_name(config.public_url or ""))
    # No site can take a bare address for its own, and a network bind is reached by any of them.
    by_address = _address(name) is not None and not is_loopback(config.host)
    if not (named or by_address or is_loopback(name)):
        raise Forbidden("This server does not go by that name. Its operator can set --public-url.")


def check_origin(connection: HTTPConnection, config: ServerConfig) -> None:
    """Writes and sockets must come from this server's pages, or from a script."""
    if connection.scope.get("method") in _READING:
        return
    headers = connection.headers
    own = {f"{scheme}://{headers['host']}" for scheme in ("http", "https")}
    if config.public_url:
        own.add(config.public_url.rstrip("/").lower())
    # Browsers send at least one of the two. “same-site” is refused: it includes other ports.
    site, origin = headers.get("sec-fetch-site"), headers.get("origin")
    if site not in (None, "same-origin", "none") or (origin is not None and origin not in own):
        raise Forbidden("This request came from another site, and was refused.")
