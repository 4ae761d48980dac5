"""What the import's pages pass from one step to the next, since nothing is stored before the last."""

import re
import secrets
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256

from fastapi import UploadFile

from gamenight.engine.errors import Refused
from gamenight.engine.names import DIRECTION_OVERRIDES
from gamenight.imports.choices import ImportChoices
from gamenight.imports.limits import LARGEST_FILE
from gamenight.imports.matching import Decisions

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


def prefixed(fields: Mapping[str, str], prefix: str) -> dict[str, str]:
    """The fields that are filled in, by the rest of their names."""
    return {
        name.removeprefix(prefix): value
        for name, value in fields.items()
        if name.startswith(prefix) and value
    }


def numbered(fields: Mapping[str, str], prefix: str) -> dict[int, str]:
    return {
        int(key): value for key, value in prefixed(fields, prefix).items() if re.fullmatch("[0-9]{1,18}", key)
    }


def fields_of(choices: ImportChoices) -> dict[str, str]:
    answers = {
        "order": choices.order,
        "repeats": choices.repeats,
        "game": choices.game,
        "pairs": choices.pairs,
    }
    return (
        {name: answer for name, answer in answers.items() if answer}
        | {f"column_{key}": role for key, role in choices.columns.items()}
        | {f"sheet_{number}": use for number, use in choices.sheets.items()}
    )


def decisions_from(fields: Mapping[str, str], offered: int) -> Decisions:
    """Those for the games on other pages share one field, because the form parser takes only so many."""
    earlier = re.findall(r"\b([0-9]{1,18}):(\w+)", fields.get("decided", ""))
    return Decisions(offered, {int(key): action for key, action in earlier} | numbered(fields, "stored_"))


def stamp(*parts: Mapping[str, str] | Mapping[int, str]) -> str:
    """The same for the same choices."""
    return sha256(ascii([sorted(part.items()) for part in parts]).encode()).hexdigest()[:16]
