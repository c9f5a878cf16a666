"""Prints the site's `types.d.ts` from the types in this package. `make types` runs it."""

import json
import pkgutil
from importlib import import_module
from pathlib import Path
from types import UnionType

from msgspec import Struct, inspect

from saratoga._races.rules.policies import POLICIES

_HEADER = """\
// biome-ignore-all format: generated
// Written by `make types` from the server's wire types. Do not edit.
"""
_NARROWED = {("Race", "kind"): " | ".join(map(json.dumps, POLICIES))}
_PLAIN = {
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.AnyType: "unknown",
    # Only boards are encoded ahead of the answer that holds them.
    inspect.RawType: "Board[]",
}


class _Writer:
    def __init__(self) -> None:
        self.declarations: dict[str, str] = {}
        self._classes: dict[str, type] = {}

    def spell(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.StructType() | inspect.TypedDictType():
                return self._declare(kind)
            case inspect.UnionType(types):
                return " | ".join(map(self.spell, types))
            case inspect.LiteralType(values):
                return " | ".join(map(json.dumps, values))
            case inspect.EnumType(members):
                return " | ".join(json.dumps(member.value) for member in members)
            case inspect.ListType(item):
                spelt = self.spell(item)
                return f"({spelt})[]" if " | " in spelt else f"{spelt}[]"
            case inspect.TupleType(items):
                return f"[{', '.join(map(self.spell, items))}]"
            case inspect.DictType(_, value):
                return f"Record<string, {self.spell(value)}>"
        return _PLAIN[type(kind)]

    def _declare(self, kind: inspect.StructType | inspect.TypedDictType) -> str:
        name = kind.cls.__name__.removesuffix("View")
        if self._classes.setdefault(name, kind.cls) is not kind.cls:
            raise TypeError(f"Two types would both be called {name}")
        if name not in self.declarations:
            self.declarations[name] = ""
            tag = getattr(kind, "tag", None)
            lines = [f'  type: "{tag}";\n'] if tag else []
            for field in kind.fields:
                optional = "" if field.required else "?"
                spelt = _NARROWED.get((name, field.name)) or self.spell(field.type)
                lines.append(f"  {field.name}{optional}: {spelt};\n")
            body = "".join(lines)
            self.declarations[name] = f"interface {name} {{\n{body}}}\n"
        return name


def declarations() -> str:
    writer = _Writer()
    for found in pkgutil.walk_packages([str(Path(__file__).parents[1])], "saratoga."):
        if ".wire" not in found.name or found.name.endswith("incoming"):
            continue
        module = import_module(found.name)
        for name, value in vars(module).items():
            if isinstance(value, UnionType) and name.endswith("Message"):
                spelt = writer.spell(inspect.type_info(value))
                writer.declarations[name] = f"type {name} = {spelt};\n"
            elif _is_declared_in(module.__name__, value):
                writer.spell(inspect.type_info(value))
    return "\n".join([_HEADER, *(text for _, text in sorted(writer.declarations.items()))])


def _is_declared_in(module: str, value: object) -> bool:
    if not (isinstance(value, type) and issubclass(value, Struct)):
        return False
    return value.__module__ == module and bool(value.__struct_fields__)


if __name__ == "__main__":
    print(declarations(), end="")
