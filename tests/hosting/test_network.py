"""Proxies and certificates. The proxy leads to the stand-in, wherever it is asked to go."""

import asyncio
import logging
import shutil
import ssl
import subprocess
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass, field

import pytest
from aiohttp import web
from discord import Client, Intents
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from benchmarks.players import Player
from benchmarks.processes import free_port, running, started, until
from benchmarks.stand_in import TOKEN
from guessbot.chat import client
from guessbot.config import BadSetting, Config
from guessbot.hosting import account, logs, network
from guessbot.storage.database import Database


@dataclass
class Proxy:
    target: int
    address: str = ""
    refusal: int | None = None
    heads: list[str] = field(default_factory=list)  # Each connection's first request.

    async def serve(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        self.heads.append(head.decode())
        if self.refusal:
            writer.write(f"HTTP/1.1 {self.refusal} No\r\nContent-Length: 0\r\n\r\n".encode())
            writer.close()
            return
        answers, onward = await asyncio.open_connection("127.0.0.1", self.target)
        if head.startswith(b"CONNECT"):
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        else:
            onward.write(head)
        await asyncio.gather(relay(reader, onward), relay(answers, writer))


async def relay(reader, writer):
    with suppress(ConnectionError):
        while data := await reader.read(65_536):
            writer.write(data)
    writer.close()


@pytest.fixture
async def proxy(discord):
    proxy = Proxy(discord.port)
    async with await asyncio.start_server(proxy.serve, "127.0.0.1", 0) as server:
        proxy.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield proxy


@pytest.fixture
async def certificate(discord, proxy, tmp_path, monkeypatch):
    """Puts the stand-in behind TLS for this process, with a certificate that nobody trusts."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    # Like many an inspection root, it has no key usage, and what it signs names no authority key.
    new = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    for request in (
        "-keyout root.key -out root.pem -subj /CN=school",
        "-keyout site.key -out site.pem -subj /CN=site -CA root.pem -CAkey root.key "
        "-addext subjectAltName=IP:127.0.0.1 -addext authorityKeyIdentifier=none",
    ):
        subprocess.run(f"{new} {request}".split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "site.pem", tmp_path / "site.key")
    runner = web.AppRunner(discord.app(), shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
    proxy.target = port = runner.addresses[0][1]
    monkeypatch.setattr(Route, "BASE", f"https://127.0.0.1:{port}/api")
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(f"wss://127.0.0.1:{port}/gateway"))
    yield str(tmp_path / "root.pem")
    await runner.cleanup()


@pytest.fixture
def settings(sqlite_url):
    return lambda **chosen: Config(sqlite_url, TOKEN, **chosen)


async def test_a_host_whose_only_way_out_is_the_proxy(discord, proxy, tmp_path):
    (tmp_path / ".env").write_text(f"HTTPS_PROXY=http://me:hunter2@{proxy.address}")
    async with started(free_port(), tmp_path) as bot:
        await until(lambda: discord.gateway.logins or bot.process.returncode is not None)
        assert discord.gateway.logins, bot.log
        assert "Guess my number" in (await Player(discord, 0).command("play")).text
    assert all(b64encode(b"me:hunter2").decode() in head for head in proxy.heads)
    assert "hunter2" not in bot.log


async def test_no_proxy_is_obeyed(discord, proxy, tmp_path):
    async with running(discord, tmp_path, https_proxy=proxy.address, no_proxy="a.org, 127.0.0.1"):
        assert proxy.heads == []


@pytest.mark.parametrize(
    ("no_proxy", "proxied"),
    [("", 2), ("discord.com", 1), (".discord.gg", 1), ("discord.com,discord.gg", 0), ("*", 0)],
)
def test_no_proxy_counts_for_each_host(settings, no_proxy, proxied):
    config = settings(proxy="proxy:3128", no_proxy=no_proxy)
    urls = "https://discord.com/api/v10", "wss://gateway-us-east1-b.discord.gg/?v=10"
    assert [network.proxy_for(url, config) for url in urls].count("http://proxy:3128") == proxied


async def test_a_proxy_that_is_down_is_named(guessbot):
    code, output = await guessbot(HTTPS_PROXY=f"http://me:hunter2@127.0.0.1:{free_port()}")
    assert code == 1 and "the proxy in HTTPS_PROXY" in output and "hunter2" not in output


@pytest.mark.parametrize(
    "typed", ["ftp://me:hunter2@a", "http://me:hunter2/x@a", "http://me:1#x@a"]
)
def test_a_malformed_proxy_is_refused(settings, typed):
    with pytest.raises(BadSetting, match="HTTPS_PROXY must look like") as refused:
        network.proxy_for(Route.BASE, settings(proxy=typed))
    assert "hunter2" not in str(refused.value)


def test_a_proxy_may_end_in_a_slash(settings):
    assert network.proxy_for(Route.BASE, settings(proxy="http://me:pw@proxy:80/"))


async def test_a_socks_proxy_and_a_missing_certificate_file_stop_nothing(guessbot):
    code, output = await guessbot(
        "check", HTTPS_PROXY=f"socks5://127.0.0.1:{free_port()}", SSL_CERT_FILE="gone.pem"
    )
    assert code == 0 and "SOCKS" in output and "gone.pem" in output


async def test_an_untrusted_certificate_is_named_and_can_be_trusted(settings, proxy, certificate):
    with pytest.raises(BadSetting, match=r"Install Certificates\.command.*SSL_CERT_FILE"):
        await account.look_up(settings())
    found = await account.look_up(settings(proxy=proxy.address, certificates=certificate))
    assert found.name == "stand-in-bot" and proxy.heads[0].startswith("CONNECT")


async def test_an_inspection_root_is_trusted_by_a_strict_python(settings, certificate, monkeypatch):
    def as_in_python_3_13(usual=ssl.create_default_context):
        context = usual()
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", as_in_python_3_13)
    assert (await account.look_up(settings(certificates=certificate))).name == "stand-in-bot"


async def test_trusting_a_certificate_keeps_the_limit_on_connections(settings, certificate):
    async with Client(intents=Intents(guilds=True)) as bot:
        await account.log_in(bot, settings(certificates=certificate))
        assert bot.http.connector.limit_per_host == client.CONNECTIONS


async def test_another_sites_certificate_is_no_setting(settings, certificate, monkeypatch):
    monkeypatch.setattr(Route, "BASE", Route.BASE.replace("127.0.0.1", "localhost"))
    with pytest.raises(network.Unreachable, match="another site's"):
        await account.look_up(settings(certificates=certificate))


@pytest.mark.usefixtures("certificate")
@pytest.mark.parametrize(
    ("status", "kind", "words"),
    [(407, BadSetting, "wants a valid login"), (403, network.Unreachable, "answered 403")],
)
async def test_a_proxys_refusal_keeps_its_password(settings, proxy, status, kind, words):
    proxy.refusal = status
    with pytest.raises(kind, match=words) as refused:
        await account.look_up(settings(proxy=f"me:hunter2@{proxy.address}"))
    record = logging.makeLogRecord({"exc_info": (kind, refused.value, None)})
    traceback = logs.Formatter().format(record)
    assert "http://me:***@" in traceback and "me:hunter2@127" not in traceback


@pytest.mark.usefixtures("certificate")
async def test_a_filter_that_inspects_only_the_gateway(settings, discord, proxy, monkeypatch):
    monkeypatch.setattr(Route, "BASE", f"http://localhost:{discord.port}/api")
    monkeypatch.setattr(client, "FIRST_CONNECTION_ATTEMPTS", 1)
    config = settings(proxy=proxy.address, no_proxy="localhost")
    database = Database(config.database_url)
    async with client.GuessBot(config, database) as bot:
        with pytest.raises(BadSetting, match="SSL_CERT_FILE"), account.explained(config):
            await account.log_in(bot, config)
            await bot.connect()
        await bot.finish_work()
    database.close()
    assert [head.split()[0] for head in proxy.heads] == ["CONNECT"]
