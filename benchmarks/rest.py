"""Requests and answers of the REST API, as the stand-in's handlers see them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

from aiohttp import BodyPartReader, web

from benchmarks.payloads import Json


class Error(Enum):
    """Discord's status, code and words."""

    UNAUTHORIZED = 401, 0, "401: Unauthorized"
    UNKNOWN_CHANNEL = 404, 10003, "Unknown Channel"
    UNKNOWN_MESSAGE = 404, 10008, "Unknown Message"
    UNKNOWN_WEBHOOK = 404, 10015, "Unknown Webhook"
    UNKNOWN_INTERACTION = 404, 10062, "Unknown interaction"
    TOO_LARGE = 413, 40005, "Request entity too large"
    ALREADY_ANSWERED = 400, 40060, "Interaction has already been acknowledged."
    MISSING_PERMISSIONS = 403, 50013, "Missing Permissions"
    EXPIRED_TOKEN = 401, 50027, "Invalid Webhook Token"

    def refusal(self) -> "Refusal":
        status, code, message = self.value
        return Refusal(status, {"message": message, "code": code})


class Refusal(Exception):
    def __init__(self, status: int, body: Json, headers: Mapping[str, str] | None = None) -> None:
        self.status = status
        self.body = body
        self.headers = headers or {}


@dataclass(frozen=True)
class Request:
    """One that has arrived in full."""

    method: str
    path: Mapping[str, str]  # The route's variables.
    query: Mapping[str, str]
    body: Any
    files: dict[str, int]  # Their sizes, by name.
    size: int


async def read(request: web.Request) -> Request:
    text, files = b"", {}
    if request.content_type == "multipart/form-data":
        async for part in await request.multipart():
            assert isinstance(part, BodyPartReader)
            if part.filename:
                files[part.filename] = len(await part.read())
            else:
                text = await part.read()
    else:
        text = await request.read()
    body, size = json.loads(text or b"null"), len(text) + sum(files.values())
    return Request(request.method, request.match_info, request.query, body, files, size)


def answer(body: object, status: int = 200) -> web.Response:
    if body is None:
        return web.Response(status=204)
    # discord.py wants this exact type, without a charset.
    headers = {"Content-Type": "application/json"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
