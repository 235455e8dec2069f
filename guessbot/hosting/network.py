"""The way to Discord from this host: its proxy, its certificates, and what blocks it."""

import copy
import logging
import ssl
from functools import cache
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
import discord
from discord.http import HTTPClient, Route
from yarl import URL

from guessbot.chat.connection.window import CONNECTIONS
from guessbot.config import BadSetting, Config

log = logging.getLogger(__name__)

PROXY_WANTS_LOGIN = 407
# OpenSSL's reasons for refusing a certificate.
NOT_YET_VALID, EXPIRED, WRONG_HOST = 9, 10, 62


class Unreachable(Exception):
    """Discord cannot be reached just now."""


def route(client: discord.Client, config: Config) -> None:
    """Send a client that has not yet logged in the host's way, for HTTP and for the gateway."""
    http = client.http

    async def ws_connect(url: str, *, compress: int = 0) -> aiohttp.ClientWebSocketResponse:
        # discord.py has one proxy for both, but NO_PROXY may name only one of their hosts.
        gateway = copy.copy(http)
        gateway.proxy = proxy_for(url, config)
        return await HTTPClient.ws_connect(gateway, url, compress=compress)

    http.proxy = proxy_for(Route.BASE, config)
    http.ws_connect = ws_connect  # type: ignore[method-assign]
    if config.certificates:
        trust = _trusting(config.certificates)
        http.connector = aiohttp.TCPConnector(limit=0, limit_per_host=CONNECTIONS, ssl=trust)


def proxy_for(url: str, config: Config) -> str | None:
    if not config.proxy or proxy_bypass_environment(URL(url).authority, {"no": config.no_proxy}):
        return None
    if config.proxy.lower().startswith("socks"):
        _warn_once("HTTPS_PROXY names a SOCKS proxy, which guessbot cannot use. Going without it.")
        return None
    try:
        proxy = URL(config.proxy if "://" in config.proxy else f"http://{config.proxy}")
    except ValueError:
        proxy = URL()
    # A path, a query or a fragment is the rest of a password, cut off at a bare / ? or #.
    is_whole = proxy.host and proxy.path == "/" and not (proxy.query_string or proxy.fragment)
    if proxy.scheme not in ("http", "https") or not is_whole:
        raise BadSetting(
            "HTTPS_PROXY must look like http://host:3128 or http://user:password@host:3128. "
            "In the password, write / as %2F, ? as %3F and # as %23."
        )
    return str(proxy)


def _trusting(certificates: str) -> ssl.SSLContext:
    """Python reads SSL_CERT_FILE by itself only from the environment, and only as typed."""
    context = ssl.create_default_context()
    # From 3.13 Python wants fields that common inspection roots lack. Browsers do without them.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    try:
        context.load_verify_locations(certificates)
    except (OSError, ValueError):
        _warn_once(f"SSL_CERT_FILE names {certificates}, which is no file of PEM certificates.")
    return context


@cache
def _warn_once(message: str) -> None:
    log.warning(message)


def explain(error: BaseException, config: Config) -> BadSetting | Unreachable:
    """One message for a connection that failed. The error's own text may hold a password."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return _explain_certificate(error)
    if isinstance(error, aiohttp.ClientHttpProxyError):
        if error.status == PROXY_WANTS_LOGIN:
            return BadSetting(
                "The proxy wants a valid login. Set HTTPS_PROXY to http://user:password@host:port."
            )
        return Unreachable(
            f"Cannot reach Discord: the proxy in HTTPS_PROXY answered {error.status}. "
            "Ask for discord.com and *.discord.gg to be let through."
        )
    suspects = (
        "the proxy in HTTPS_PROXY"
        if proxy_for(Route.BASE, config)
        else "the network and its firewall, or set HTTPS_PROXY if it needs a proxy"
    )
    return Unreachable(f"Cannot reach Discord ({type(error).__name__}). Check {suspects}.")


def _explain_certificate(
    error: aiohttp.ClientConnectorCertificateError,
) -> BadSetting | Unreachable:
    certificate = f"The certificate for {error.host}"
    reason = getattr(error.certificate_error, "verify_code", None)
    if reason in (NOT_YET_VALID, EXPIRED):
        return Unreachable(f"{certificate} is not valid today. Check this computer's clock.")
    if reason == WRONG_HOST:
        return Unreachable(
            f"{certificate} is another site's. A sign-in page or a web filter is in the way."
        )
    return BadSetting(
        f"{certificate} is not one that this Python trusts. On macOS, run Install "
        "Certificates.command in Python's folder under Applications. If your network inspects "
        "traffic, set SSL_CERT_FILE to a PEM file of its root certificate."
    )
