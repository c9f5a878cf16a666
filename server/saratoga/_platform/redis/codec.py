"""Structs as stored JSON, keeping the fields that a later release has added."""

from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

Stored = TypeVar("Stored", bound=Struct)

_decoder = cache(msgspec.json.Decoder)


def decode(text: str, kind: type[Stored]) -> Stored:
    value: Stored = _decoder(kind).decode(text)
    return value


def is_all_of(value: Struct, text: str) -> bool:
    """Whether the text that `value` was decoded from holds nothing more."""
    return msgspec.json.encode(value).decode() == text


def encode(value: Struct, over: str | None = None) -> str:
    """`over` is the text that this replaces. What it holds beyond the struct's fields stays."""
    if over is None or is_all_of(decode(over, type(value)), over):
        return msgspec.json.encode(value).decode()
    return msgspec.json.encode(_with_unknown(value, msgspec.json.decode(over))).decode()


def _with_unknown(value: Any, stored: Any) -> Any:
    if isinstance(value, Struct) and isinstance(stored, dict):
        known = {
            name: _with_unknown(getattr(value, name), stored.get(name))
            for name in msgspec.to_builtins(value)
        }
        return {k: v for k, v in stored.items() if k not in value.__struct_fields__} | known
    if isinstance(value, dict) and isinstance(stored, dict):
        return {key: _with_unknown(item, stored.get(key)) for key, item in value.items()}
    if isinstance(value, list) and isinstance(stored, list):
        by_id = {item["id"]: item for item in stored if isinstance(item, dict) and "id" in item}
        return [_with_unknown(item, by_id.get(getattr(item, "id", None))) for item in value]
    return value
