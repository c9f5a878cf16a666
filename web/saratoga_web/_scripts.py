"""Finds the messages in the site's scripts, and swaps them for their translations."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

import tree_sitter
import tree_sitter_javascript

from saratoga_engine import phrase
from saratoga_web._languages import SENT_BY_SERVER, Catalogue, unwrapped

_JAVASCRIPT = tree_sitter.Language(tree_sitter_javascript.language())
_CALLS = """(call_expression
    function: (identifier) @name (#any-of? @name "t" "tc" "rich")
    arguments: (arguments) @arguments)"""


class Call(NamedTuple):
    """A call of one of the functions in `js/lib/words.js`."""

    context: tree_sitter.Node | None
    message: tree_sitter.Node
    values: tree_sitter.Node | None


@cache
def _query() -> tree_sitter.Query:
    return tree_sitter.Query(_JAVASCRIPT, _CALLS)


def calls_in(source: bytes) -> Iterator[Call]:
    root = tree_sitter.Parser(_JAVASCRIPT).parse(source).root_node
    for _, found in tree_sitter.QueryCursor(_query()).matches(root):
        given = [node for node in found["arguments"][0].named_children if node.type != "comment"]
        context = given.pop(0) if found["name"][0].text == b"tc" else None
        yield Call(context, given[0], given[1] if given[1:] else None)


def literal(node: tree_sitter.Node) -> str:
    """The text between a literal's quotes."""
    return unwrapped((node.text or b"")[1:-1].decode())


def translated(sources: Mapping[str, bytes], words: Catalogue) -> dict[str, bytes]:
    """The sources, by path within `static/`, as if they had been written in another language."""
    language = words.language
    refusals = json.loads(sources["js/rules/refusals.json"])
    # The page keeps the English lists too, by which it knows a name that the server has made.
    name_words = json.loads(sources["js/lib/name-words.json"])
    tables = {
        "js/lib/language.json": {
            "tag": language.tag,
            "locale": language.locale,
            "rightToLeft": language.right_to_left,
        },
        "js/net/server-words.json": {
            phrase(text).key: words.message(text, SENT_BY_SERVER) for text in words.sent_by_server
        }
        | {name: words.message(text) for name, text in name_words.items()},
        "js/rules/refusals.json": {
            reason: words.message(text, SENT_BY_SERVER) for reason, text in refusals.items()
        },
    }
    return {
        name: _swapped(source, words) if name.endswith(".js") else source
        for name, source in sources.items()
    } | {name: _javascript(table) for name, table in tables.items()}


def _swapped(source: bytes, words: Catalogue) -> bytes:
    result = bytearray(source)
    for context, message, _ in sorted(calls_in(source), key=lambda call: -call.message.start_byte):
        text = words.message(literal(message), context and literal(context))
        result[message.start_byte : message.end_byte] = _javascript(text)
    return bytes(result)


def _javascript(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()
