"""The backup file: JSON lines of a header, keys or pieces of keys, and a count of those lines."""

import codecs
import io
import math
from collections.abc import Iterator
from typing import BinaryIO, Literal

import msgspec

from saratoga._platform.errors import OperatorError
from saratoga._storage.format import FORMAT_VERSION

Kind = Literal["string", "hash", "list", "set", "zset"]
COUNTED_AT_THE_END = -1
_LONGEST_HEADER = 1000


class Header(msgspec.Struct):
    saratoga_format: int
    keys: int = COUNTED_AT_THE_END  # Format 1 knew the number of lines beforehand.


class Piece(msgspec.Struct, omit_defaults=True):
    key: str  # Without the prefix.
    type: Kind
    ttl_ms: int  # -1 for none
    items: list[str]  # A sorted set's are a member, then its score.
    more: bool = False  # Adds to the key, where any other line replaces it.


class Trailer(msgspec.Struct, forbid_unknown_fields=True):
    lines: int


class BackupFile:
    """Reads a seekable file from its start, as often as it is asked to."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        file.seek(0)
        # Editors and PowerShell save with a byte-order mark, and some as UTF-16.
        wide = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        self._encoding = "utf-16" if wide else "utf-8-sig"
        self.format = 0

    def pieces(self) -> Iterator[Piece]:
        """Raises `OperatorError`, perhaps only at the end, unless the backup is whole."""
        self._file.seek(0)
        text = io.TextIOWrapper(self._file, self._encoding, newline="\n")
        count, decode = 0, msgspec.json.Decoder(Piece).decode
        try:
            expected = self._read_header(text.readline(_LONGEST_HEADER))
            for line in text:
                if line.startswith('{"lines"'):
                    expected = msgspec.json.decode(line, type=Trailer).lines
                elif not line.isspace():
                    count += 1
                    yield _checked(decode(line))
        except (msgspec.DecodeError, ValueError) as error:
            raise OperatorError(
                f"That is not a whole Saratoga backup: line {count + 1}: {error}"
            ) from None
        finally:
            if not self._file.closed:
                text.detach()
        if expected == COUNTED_AT_THE_END:
            raise OperatorError("That backup is damaged: its end is missing.")
        if count != expected:
            raise OperatorError(f"That backup is damaged: it has {count} of {expected} lines.")

    def _read_header(self, line: str) -> int:
        header = msgspec.json.decode(line, type=Header)
        self.format = header.saratoga_format
        if not 1 <= self.format <= FORMAT_VERSION:
            raise OperatorError(
                f"The backup is in format {self.format}, and this Saratoga reads up to"
                f" {FORMAT_VERSION}. Upgrade Saratoga; the data has not been touched."
            )
        return header.keys


def _checked(piece: Piece) -> Piece:
    """Whatever Redis would refuse must be found before anything is erased."""
    count, paired = len(piece.items), piece.type in ("hash", "zset")
    if (piece.type == "string" and count != 1) or (paired and count % 2):
        raise ValueError(f"{piece.key} has the wrong number of items")
    if piece.type == "zset" and any(math.isnan(float(score)) for score in piece.items[1::2]):
        raise ValueError(f"{piece.key} has a score that is not a number")
    if not -1 <= piece.ttl_ms < 2**53:
        raise ValueError(f"{piece.key} has an impossible time to live")
    return piece
