"""The text of a file that someone has sent."""

from gamenight.engine.errors import Refused


def check_size(data: bytes, largest: int) -> None:
    if len(data) > largest:
        raise Refused(f"That file is too large. The limit is {largest // 1_000_000} MB.")


def decode_upload(data: bytes, largest: int, how_to_save: str) -> str:
    check_size(data, largest)
    not_text = Refused(f"That file is not UTF-8 text. {how_to_save}")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise not_text from None
    if "\0" in text:
        raise not_text
    if not text.strip():
        raise Refused("That file is empty.")
    return text
