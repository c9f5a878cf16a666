"""Turns untrusted bytes into a typed message, or into a refusal that names the fault."""

from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec

from saratoga._platform.errors import BadMessage
from saratoga._platform.limits import MAX_MESSAGE_BYTES
from saratoga_engine import phrase

_MAX_REASON_LENGTH = 160  # A reason may quote the message.


@cache
def decoder(schema: Any, max_bytes: int = MAX_MESSAGE_BYTES) -> Callable[[bytes, bool], Any]:
    """Returns `decode(data, binary)` for a struct, or a tagged union of structs.

    It reads MessagePack if `binary`, else JSON, and skips the fields that it does not know.
    """
    formats = msgspec.json.Decoder(schema).decode, msgspec.msgpack.Decoder(schema).decode

    def decode(data: bytes, binary: bool) -> Any:
        if len(data) > max_bytes:
            raise BadMessage(phrase("A message can have at most {limit} bytes.", limit=max_bytes))
        try:
            return formats[binary](data)
        except msgspec.ValidationError as error:
            reason = str(error)[:_MAX_REASON_LENGTH]
        except (msgspec.DecodeError, UnicodeDecodeError):
            reason = f"it is not valid {'MessagePack' if binary else 'JSON'}"
        except RecursionError:
            reason = "it nests too deeply"
        # The reason is for a programmer, and mostly msgspec's, so it is never translated.
        raise BadMessage(phrase("That message cannot be read: {reason}.", reason=reason))

    return decode
