"""The file that the preview carries from one step to the next, since nothing is stored before the last."""

import secrets
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from dataclasses import dataclass

from fastapi import UploadFile

from gamenight.engine.errors import Refused
from gamenight.engine.names import DIRECTION_OVERRIDES
from gamenight.imports.limits import LARGEST_FILE

_LONGEST_FIELD = 500_000  # the form parser takes no field over 1 MB


@dataclass(frozen=True)
class CarriedFile:
    data: bytes
    name: str
    token: str  # new each time that a file is chosen, so that a second tap is not a second import

    def packed(self) -> list[str]:
        """The token and the name follow the compressed data."""
        text = urlsafe_b64encode(zlib.compress(self.data) + f"{self.token} {self.name}".encode()).decode()
        return [text[start : start + _LONGEST_FIELD] for start in range(0, len(text), _LONGEST_FIELD)]


def content_of(file: UploadFile | None) -> bytes:
    if file is None:
        raise Refused("Choose a file first.")
    return file.file.read()


def chosen_file(file: UploadFile | None) -> CarriedFile:
    return CarriedFile(content_of(file), _tidy((file and file.filename) or ""), secrets.token_hex(8))


def carried_file(fields: list[str]) -> CarriedFile:
    unpacker = zlib.decompressobj()
    with suppress(ValueError, zlib.error):
        data = unpacker.decompress(urlsafe_b64decode("".join(fields)), LARGEST_FILE + 1)
        token, _, name = unpacker.unused_data.decode().partition(" ")
        if unpacker.eof and token:
            return CarriedFile(data, _tidy(name), token)
    raise Refused("The file did not arrive whole. Choose it again.")


def _tidy(name: str) -> str:
    return "".join(filter(str.isprintable, name[:100].translate(DIRECTION_OVERRIDES))) or "A file"
