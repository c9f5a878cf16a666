"""Turns untrusted bytes into a typed message, or into a refusal that names the fault."""

from functools import cache
from typing import Any, get_args

import msgpack
import msgspec

from saratoga._platform.errors import BadMessage, Refusal
from saratoga._platform.limits import MAX_NESTING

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
    if type(tag := raw.get("type")) is str:
        schema = _members(schema).get(tag, schema)
    try:
        return msgspec.convert(raw, schema)
    except msgspec.ValidationError as error:
        raise _refusal(str(error)[:_MAX_REASON_LENGTH]) from None


@cache
def _members(schema: Any) -> dict[str, Any]:
    """A union's structs by tag. msgspec remembers a struct, but studies a union at every use."""
    return {member.__struct_config__.tag: member for member in get_args(schema)}


def _nests_deeper(container: dict[Any, Any] | list[Any], levels: int) -> bool:
    if levels == 0:
        return True
    for value in container.values() if isinstance(container, dict) else container:
        if type(value) in (dict, list) and _nests_deeper(value, levels - 1):
            return True
    return False


def _refusal(reason: str) -> Refusal:
    return BadMessage(f"That message cannot be read: {reason}.")
