"""The stand-in is as strict as Discord. A bare HTTP client plays the bot here."""

import asyncio
import json
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import pytest

from benchmarks import payloads
from benchmarks.gateway import DIRECT_MESSAGES, MESSAGE_CONTENT, SERVER_MESSAGES, SERVERS
from benchmarks.players import Player
from benchmarks.stand_in import BEGINS_AT

PUBLIC = {"type": 4, "data": {"content": "Too High!"}}
PRIVATE = {"type": 4, "data": {"content": "Psst", "flags": 64}}
DEFERRAL = {"type": 5, "data": {"flags": 64}}


class Client:
    def __init__(self, discord, http):
        self.discord, self.http = discord, http
        self.player = Player(discord, 0)
        self.messages = f"/channels/{self.player.channel_id}/messages"

    async def log_in(self, intents=0):
        self.socket = await self.http.ws_connect("/gateway")
        await self.socket.send_json({"op": 2, "d": {"intents": intents}})
        await self.events()

    async def events(self):
        """All so far: the heartbeat's answer queues behind them."""
        await self.socket.send_json({"op": 1})
        frames = []
        while (frame := await self.socket.receive_json())["op"] != 11:
            frames.append((frame.get("t"), frame["d"]))
        return frames

    async def send(self, method, path, body=None, file_size=0):
        options = {"json": body}
        if file_size:
            form = aiohttp.FormData({"payload_json": json.dumps(body)})
            form.add_field("files[0]", bytes(file_size), filename="moves.csv")
            options = {"data": form}
        async with self.http.request(method, "/api" + path, **options) as answer:
            answer.body = await answer.json() if answer.status != 204 else {}
            return answer

    async def asked(self, asking=None):
        """The player's wait for a reply, and the paths of its first answer and its later ones."""
        reply = asyncio.ensure_future(asking or self.player.command("guess"))
        await asyncio.sleep(0)
        *_, token = self.discord.waiting
        return reply, f"/interactions/1/{token}/callback", f"/webhooks/1/{token}"

    def plant(self, age=0):
        message = self.discord.channels.plant(self.player.server_id, self.player.channel_id, age)
        return message["id"], f"{self.messages}/{message['id']}"


@pytest.fixture
async def bot(discord):
    async with aiohttp.ClientSession(f"http://127.0.0.1:{discord.port}") as http:
        yield Client(discord, http)


@pytest.fixture
def clock(discord, monkeypatch):
    """Discord's time passes only when a test adds to its offset."""
    monkeypatch.setattr("benchmarks.stand_in.time", SimpleNamespace(monotonic=lambda: 0))
    discord.clock_offset = BEGINS_AT


def error(answer):
    return answer.status, answer.body.get("code")


@pytest.mark.parametrize(
    ("intents", "heard"),
    [
        (SERVERS, []),
        (DIRECT_MESSAGES, ["Psst"]),
        (SERVER_MESSAGES, ["Too High!", "Board", ""]),
        (SERVER_MESSAGES | MESSAGE_CONTENT, ["Too High!", "Board", "Hello"]),
    ],
)
async def test_echoes_and_chat_follow_the_intents(bot, intents, heard):
    await bot.log_in(intents)
    for body in (PUBLIC, PRIVATE):
        _, callback, _ = await bot.asked()
        await bot.send("POST", callback, body)
    await bot.send("POST", bot.messages, {"content": "Board"})
    bot.player.say("Hello")
    events = await bot.events()
    assert [data["content"] for name, data in events if name == "MESSAGE_CREATE"] == heard


async def test_edits_come_back_as_updates(bot):
    await bot.log_in(SERVER_MESSAGES)
    board = (await bot.send("POST", bot.messages, {"content": "Board"})).body
    board["components"] = [{"components": [{"label": "Go", "custom_id": "go"}]}]
    _, callback, _ = await bot.asked(bot.player.press(board, "Go"))
    await bot.send("POST", callback, {"type": 7, "data": {"content": "Pressed"}})
    await bot.send("PATCH", f"{bot.messages}/{board['id']}", {"content": "Edited"})
    updates = [(d["id"], d["content"]) for name, d in await bot.events() if "UPDATE" in name]
    assert updates == [(board["id"], "Pressed"), (board["id"], "Edited")]


@pytest.mark.usefixtures("clock")
async def test_a_first_answer_has_three_seconds(bot, discord):
    timely, first, _ = await bot.asked()
    late, second, webhook = await bot.asked()
    discord.clock_offset += 2.9
    assert (await bot.send("POST", first, PUBLIC)).status == 204
    assert error(await bot.send("POST", first, PUBLIC)) == (400, 40060)
    discord.clock_offset += 0.2
    assert error(await bot.send("POST", second, PUBLIC)) == (404, 10062)
    assert error(await bot.send("POST", webhook, {"content": "Sorry"})) == (404, 10015)
    assert [(r.lost, r.text) for r in (await timely, await late)] == [
        (False, "Too High!"),
        (True, ""),
    ]


async def test_an_upload_counts_against_the_deadline_unless_deferred(bot, discord, monkeypatch):
    monkeypatch.setattr("benchmarks.interactions.FIRST_ANSWER_WITHIN", 0.2)
    discord.network.uplink = 2_000_000
    reply, callback, _ = await bot.asked()
    assert error(await bot.send("POST", callback, PUBLIC, file_size=60_000)) == (404, 10062)
    assert (await reply).lost

    monkeypatch.undo()
    reply, callback, webhook = await bot.asked()
    await bot.send("POST", callback, DEFERRAL)
    discord.clock_offset += 60
    await bot.send("POST", webhook, {"attachments": [{"id": 0}]}, file_size=60_000)
    shown = (await reply).message
    assert shown["attachments"][0]["size"] == 60_000 and shown["flags"] == 64
    discord.clock_offset += 15 * 60
    assert error(await bot.send("POST", webhook, {"content": "All commands"})) == (401, 50027)


async def test_a_file_can_be_too_large(bot):
    answer = await bot.send("POST", bot.messages, {}, file_size=payloads.FILE_SIZE_LIMIT + 1)
    assert error(answer) == (413, 40005)


async def test_distance_delays_the_event_the_handshakes_and_the_answer(bot, discord):
    await bot.log_in()
    discord.network.round_trip = 0.1
    reply, callback, _ = await bot.asked()
    await bot.socket.receive_json()
    await bot.send("POST", callback, PUBLIC)
    assert (await reply).first_answer_after >= 0.29  # Half a trip each way, and two to connect.


@pytest.mark.usefixtures("clock")
@pytest.mark.parametrize(
    ("method", "path", "age", "name", "allowed", "seconds"),
    [
        ("POST", "{messages}", 0, "posts", 5, 5),
        ("PATCH", "{message}", 3500, "edits", 5, 5),
        ("PATCH", "{message}", 3700, "old edits", 3, 6),
        ("PUT", "{message}/reactions/🎉/@me", 0, "reactions", 4, 1),
    ],
)
async def test_a_channel_has_limits(bot, discord, method, path, age, name, allowed, seconds):
    path = path.format(messages=bot.messages, message=bot.plant(age)[1])
    *accepted, refused = [await bot.send(method, path, {}) for _ in range(allowed + 1)]
    limit = int(accepted[0].headers["X-RateLimit-Limit"])
    left = [int(answer.headers["X-RateLimit-Remaining"]) for answer in accepted if answer.ok]
    assert left == [limit - spent for spent in range(1, allowed + 1)]
    assert (refused.status, refused.body["retry_after"]) == (429, seconds)
    assert "Via" in refused.headers and not refused.body["global"]
    assert discord.limits.refused == {name: 1} and discord.statuses[429] == 1
    assert (await bot.send("POST", "/channels/2/messages", {})).ok
    discord.clock_offset += seconds
    assert (await bot.send(method, path, {})).ok


@pytest.mark.usefixtures("clock")
async def test_the_global_limit_spares_interactions(bot, discord):
    *accepted, refused = [await bot.send("POST", f"/channels/{n}/messages", {}) for n in range(51)]
    assert all(answer.ok for answer in accepted) and len(discord.posts) == 50
    assert refused.body["global"] and refused.headers["X-RateLimit-Scope"] == "global"
    _, callback, webhook = await bot.asked()
    assert (await bot.send("POST", callback, PUBLIC)).ok
    assert (await bot.send("POST", webhook, {})).ok


@pytest.mark.usefixtures("clock")
async def test_one_message_can_be_held_and_one_post_refused(bot, discord):
    (held_id, held), (_, other) = bot.plant(), bot.plant()
    discord.limits.hold_edits(held_id)
    assert (await bot.send("PATCH", held, {})).body["retry_after"] == 60
    assert (await bot.send("PATCH", other, {})).ok
    discord.clock_offset += 60
    assert (await bot.send("PATCH", held, {})).ok

    discord.channels.refuse_next_post(bot.player.channel_id)
    once = {"nonce": "result", "enforce_nonce": True}
    statuses = [(await bot.send("POST", bot.messages, once)).status for _ in range(3)]
    assert statuses == [403, 200, 200] and len(discord.posts) == 1


async def test_what_is_deleted_is_unknown(bot, discord):
    await bot.log_in(SERVERS | SERVER_MESSAGES)
    message_id, message = bot.plant()
    discord.channels.delete_message(message_id)
    assert error(await bot.send("PATCH", message, {})) == (404, 10008)
    discord.channels.delete_channel(bot.player.channel_id)
    assert error(await bot.send("POST", bot.messages, {})) == (404, 10003)
    assert [name for name, _ in await bot.events()] == ["MESSAGE_DELETE", "CHANNEL_DELETE"]


async def test_the_application_and_its_commands_can_change(bot, discord):
    await bot.send("PATCH", "/applications/@me", {"description": "Halve it"})
    assert (await bot.send("GET", "/oauth2/applications/@me")).body["description"] == "Halve it"
    await bot.send("PUT", "/applications/1/commands", [{"name": "guess"}])
    discord.refuse_sync = {"code": 50035}
    assert error(await bot.send("PUT", "/applications/1/commands", [])) == (400, 50035)
    assert (await bot.send("GET", "/applications/1/commands")).body[0]["name"] == "guess"
    assert (await bot.send("GET", "/applications/1/guilds/2/commands")).body == []


async def test_the_clock_shifts_dates_and_ids(bot, discord):
    discord.clock_offset -= 7200
    answer = await bot.send("POST", bot.messages, {})
    then = pytest.approx(BEGINS_AT - 7200, abs=60)
    assert parsedate_to_datetime(answer.headers["Date"]).timestamp() == then
    assert payloads.time_of(answer.body["id"]) == then
