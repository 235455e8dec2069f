"""Fitting files within Discord's size limit without cutting them.

Text is zipped as it is made, and unzipped again if it turns out small. So a big file is never
whole in memory.
"""

from collections.abc import Iterable, Mapping
from io import BufferedWriter, BytesIO
from typing import TypeVar
from zipfile import ZIP_DEFLATED, ZipFile

from guessbot.chat.core.cards import Attachment

T = TypeVar("T")
REQUEST_LIMIT = 24 * 1024 * 1024  # Discord takes 25 MiB a request, whatever it allows a file.

Streams = Mapping[str, Iterable[bytes]]  # Each file's pieces, by its name.


def packed(
    name: str, streams: Streams, limit: int, *, zipped: bool = False
) -> list[list[Attachment]]:
    """Each message's files: as they are if they fit, or else as few zips as it takes."""
    whole, limit = _zipped(streams), min(limit, REQUEST_LIMIT)
    with ZipFile(BytesIO(whole)) as archive:
        if not zipped and sum(each.file_size for each in archive.infolist()) <= limit:
            return [_unzipped(whole)]
    if len(parts := _parts(whole, limit)) == 1:
        return [[Attachment(f"{name}.zip", whole)]]
    return [[Attachment(f"{name}-{nth}.zip", part)] for nth, part in enumerate(parts, 1)]


def _parts(whole: bytes, limit: int) -> list[bytes]:
    """Halve a zip until each part fits: by its files, and then a sheet by its rows."""
    if len(whole) <= limit:
        return [whole]
    first, *others = files = _unzipped(whole)
    if others:
        halves = [{each.name: [each.data] for each in half} for half in _halves(files)]
    elif first.name.endswith(".csv") and first.data.count(b"\n") > 2:
        header, *rows = first.data.splitlines(keepends=True)
        halves = [{first.name: [header, *half]} for half in _halves(rows)]
    else:
        return [whole]
    return [part for half in halves for part in _parts(_zipped(half), limit)]


def _halves(items: list[T]) -> tuple[list[T], list[T]]:
    return items[: len(items) // 2], items[len(items) // 2 :]


def _zipped(streams: Streams) -> bytes:
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, pieces in streams.items():
            # Each write to the zip itself lets go of the GIL, and must wait to get it back.
            with BufferedWriter(archive.open(name, "w"), 2**18) as file:
                file.writelines(pieces)
    return data.getvalue()


def _unzipped(zipped: bytes) -> list[Attachment]:
    with ZipFile(BytesIO(zipped)) as archive:
        return [Attachment(name, archive.read(name)) for name in archive.namelist()]
