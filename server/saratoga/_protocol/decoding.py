"""Turns untrusted bytes into a typed message, or into a refusal that names the fault."""

from typing import Any

import msgpack
import msgspec

from saratoga._base.errors import BadMessage, Refusal
from saratoga._base.limits import MAX_NESTING

_MAX_REASON_LENGTH = 160
_TOO_DEEP = f"it nests more than {MAX_NESTING} levels deep"


def decode(data: bytes, schema: Any, *, binary: bool = False) -> Any:
    """Reads MessagePack if `binary`, else JSON, as the msgspec type `schema`."""
    try:
        raw = msgpack.unpackb(data) if binary else msgspec.json.decode(data)
    except (RecursionError, msgpack.StackError):
        raise _refusal(_TOO_DEEP) from None
    except (ValueError, TypeError, OverflowError, msgspec.DecodeError):
        raise _refusal(f"it is not valid {'MessagePack' if binary else 'JSON'}") from None
    if type(raw) is not dict:
        raise _refusal("it must be an object")
    if _nests_deeper(raw, MAX_NESTING):
        raise _refusal(_TOO_DEEP)
    try:
        return msgspec.convert(raw, schema)
    except msgspec.ValidationError as error:
        raise _refusal(str(error)[:_MAX_REASON_LENGTH]) from None


def _nests_deeper(container: dict[Any, Any] | list[Any], levels: int) -> bool:
    if levels == 0:
        return True
    for value in container.values() if isinstance(container, dict) else container:
        if type(value) in (dict, list) and _nests_deeper(value, levels - 1):
            return True
    return False


def _refusal(reason: str) -> Refusal:
    return BadMessage(f"That message cannot be read: {reason}.")
