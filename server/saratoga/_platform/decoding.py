"""Turns untrusted bytes into a typed message, or into a refusal that names the fault."""

from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec

from saratoga._platform.errors import BadMessage
from saratoga._platform.limits import MAX_MESSAGE_BYTES

_MAX_REASON_LENGTH = 160  # A reason may quote the message.


@cache
def decoder(schema: Any) -> Callable[[bytes, bool], Any]:
    """Returns `decode(data, binary)` for a struct, or a tagged union of structs.

    It reads MessagePack if `binary`, else JSON, and skips the fields that it does not know.
    """
    formats = msgspec.json.Decoder(schema).decode, msgspec.msgpack.Decoder(schema).decode

    def decode(data: bytes, binary: bool) -> Any:
        if len(data) > MAX_MESSAGE_BYTES:
            raise BadMessage(f"A message can have at most {MAX_MESSAGE_BYTES} bytes.")
        try:
            return formats[binary](data)
        except msgspec.ValidationError as error:
            reason = str(error)[:_MAX_REASON_LENGTH]
        except (msgspec.DecodeError, UnicodeDecodeError):
            reason = f"it is not valid {'MessagePack' if binary else 'JSON'}"
        except RecursionError:
            reason = "it nests too deeply"
        raise BadMessage(f"That message cannot be read: {reason}.")

    return decode
