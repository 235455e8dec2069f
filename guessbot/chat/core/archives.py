"""Fitting files within Discord's size limit without cutting them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from guessbot.chat.core.cards import Attachment

REQUEST_LIMIT = 24 * 1024 * 1024  # Discord takes 25 MiB a request, whatever it allows a file.


def packed(files: list[Attachment], limit: int) -> list[list[Attachment]]:
    """Each message's files: as they are if they fit, else zipped, and in parts if need be."""
    limit = min(limit, REQUEST_LIMIT)
    if sum(len(file.data) for file in files) <= limit:
        return [files]
    whole = zipped("report.zip", files)
    if len(whole.data) <= limit:
        return [[whole]]
    parts = [part for file in files for part in _parts(file, limit)]
    return [[zipped(f"report-{nth}.zip", [part])] for nth, part in enumerate(parts, 1)]


def zipped(name: str, files: list[Attachment]) -> Attachment:
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as writer:
        for file in files:
            writer.writestr(file.name, file.data)
    return Attachment(name, archive.getvalue())


def _parts(file: Attachment, limit: int) -> list[Attachment]:
    """Halve a sheet until each part, with the header again, fits once zipped."""
    header, *rows = file.data.splitlines(keepends=True)
    if len(rows) < 2 or len(zipped("", [file]).data) <= limit:
        return [file]
    halves = rows[: len(rows) // 2], rows[len(rows) // 2 :]
    return [
        part
        for half in halves
        for part in _parts(Attachment(file.name, b"".join([header, *half])), limit)
    ]
