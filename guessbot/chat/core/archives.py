"""Fitting files within Discord's size limit without cutting them.

Text is zipped as it is made, and unzipped again if it turns out small. So a big file is never
whole in memory.
"""

from collections.abc import Iterable, Mapping
from io import BufferedWriter, BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from guessbot.chat.core.cards import Attachment

REQUEST_LIMIT = 24 * 1024 * 1024  # Discord takes 25 MiB a request, whatever it allows a file.

Streams = Mapping[str, Iterable[bytes]]  # Each file's pieces, by its name.


def fitted(name: str, streams: Streams, limit: int) -> list[Attachment]:
    """The files as they are if they fit, or else one zip of this name."""
    whole = _zipped(name, streams)
    with ZipFile(BytesIO(whole.data)) as archive:
        size = sum(each.file_size for each in archive.infolist())
    return _unzipped(whole) if size <= min(limit, REQUEST_LIMIT) else [whole]


def packed(sheets: Streams, limit: int) -> list[list[Attachment]]:
    """Each message's files: the same, but in parts if even the zip is too big."""
    limit = min(limit, REQUEST_LIMIT)
    first, *_ = files = fitted("report.zip", sheets, limit)
    if len(first.data) <= limit:
        return [files]
    parts = [part for sheet in _unzipped(first) for part in _parts(sheet, limit)]
    return [
        [_zipped(f"report-{nth}.zip", {part.name: [part.data]})]
        for nth, part in enumerate(parts, 1)
    ]


def in_zips(name: str, streams: Streams, limit: int) -> list[Attachment]:
    """One zip of these files, or as many as it takes. Each stream must be readable twice."""
    whole, names = _zipped(f"{name}.zip", streams), list(streams)
    if len(whole.data) <= min(limit, REQUEST_LIMIT) or len(names) == 1:
        return [whole]
    halves = enumerate((names[: len(names) // 2], names[len(names) // 2 :]), 1)
    return [
        part
        for nth, half in halves
        for part in in_zips(f"{name}-{nth}", {each: streams[each] for each in half}, limit)
    ]


def _zipped(name: str, streams: Streams) -> Attachment:
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for file_name, pieces in streams.items():
            # Each write to the zip itself lets go of the GIL, and must wait to get it back.
            with BufferedWriter(archive.open(file_name, "w"), 2**18) as file:
                file.writelines(pieces)
    return Attachment(name, data.getvalue())


def _unzipped(zipped: Attachment) -> list[Attachment]:
    with ZipFile(BytesIO(zipped.data)) as archive:
        return [Attachment(name, archive.read(name)) for name in archive.namelist()]


def _parts(file: Attachment, limit: int) -> list[Attachment]:
    """Halve a sheet until each part, with the header again, fits once zipped."""
    header, *rows = file.data.splitlines(keepends=True)
    if len(rows) < 2 or len(_zipped("", {file.name: [file.data]}).data) <= limit:
        return [file]
    halves = rows[: len(rows) // 2], rows[len(rows) // 2 :]
    return [
        part
        for half in halves
        for part in _parts(Attachment(file.name, b"".join([header, *half])), limit)
    ]
