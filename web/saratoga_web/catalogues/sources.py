"""Finds every message in the site, the server and the engine."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import tree_sitter

from saratoga_web._languages import SENT_BY_SERVER
from saratoga_web._prose import PROSE, blocks
from saratoga_web._scripts import calls_in, literal
from saratoga_web.catalogues.syntax import arguments, names

ROOT = Path(__file__).parents[3]
# What only operators, moderators and programs read.
_IN_ENGLISH = re.compile(
    r"/(_bench|_cli|_runtime|_storage|client|admin|redis)/|/(admin\.js|_client_link\.py)"
    r"|/_moderation/(checks|deeds|guard|replays|routes/console)\.py"
)
_REFUSAL = re.compile(
    r"BadMessage|BadToken|SignedOut|Forbidden|NotFound|NoSuchRace|RaceFull|NotRunning"
    r"|IllegalMove|OutOfSync|Replaced|RateLimited|Unavailable"
)
# Each value of these is a message, with this context and note.
_TABLES = {
    "engine/saratoga_engine/refusals.json": (
        SENT_BY_SERVER,
        "Why a move is not allowed. A card is its name or a face such as 7♥, with no article.",
    ),
    "web/saratoga_web/static/js/lib/name-words.json": (
        None,
        "The words of generated names. Follow the note on the message “{mood} {creature}”.",
    ),
}
_COMMENT = re.compile(r"\s*(?://|#) ?(.*)")


@dataclass(frozen=True)
class Message:
    path: str
    line: int
    text: str
    context: str | None = None
    note: str = ""
    """The `Translators:` comment above it."""
    plain: bool = False
    """The server fills it, and so it can have no plural."""
    fault: str = ""


def messages(root: Path = ROOT) -> Iterator[Message]:
    for name in sorted(PROSE):
        path = f"web/saratoga_web/pages/{name}.md"
        yield from (Message(path, 0, block, note="Markdown.", plain=True) for block in blocks(name))
    for path, (context, note) in _TABLES.items():
        for text in json.loads((root / path).read_bytes()).values():
            yield Message(path, 0, text, context, note)
    for folder, suffix, find in (
        ("web/saratoga_web/static", "js", in_script),
        ("server", "py", in_python),
        ("engine/saratoga_engine", "py", in_python),
    ):
        for file in sorted((root / folder).rglob(f"*.{suffix}")):
            if not _IN_ENGLISH.search(path := file.relative_to(root).as_posix()):
                yield from find(path, file.read_text("utf-8"))


def _note(source: str, line: int) -> str:
    comment: list[str] = []
    for above in reversed(source.splitlines()[: line - 1]):
        if not (found := _COMMENT.match(above)):
            break
        comment.insert(0, found[1])
    return " ".join(comment).partition("Translators: ")[2]


def in_script(path: str, source: str) -> Iterator[Message]:
    for context, message, values in calls_in(source.encode()):
        assert message.parent is not None
        line, text = message.parent.start_point.row + 1, literal(message)
        note = _note(source, line) or _note(source, message.start_point.row + 1)
        if all(_is_literal(node) for node in (context, message) if node):
            fault = _fault(text, _keys(values))
        else:
            fault = "a message is one literal, with no ${} or backslash"
        yield Message(path, line, text, context and literal(context), note, fault=fault)


def _is_literal(node: tree_sitter.Node) -> bool:
    pieces = {child.type for child in node.named_children}
    return node.type in ("string", "template_string") and pieces == {"string_fragment"}


def _keys(values: tree_sitter.Node | None) -> set[str] | None:
    """None if they cannot be told without running the code."""
    entries = [n for n in values.named_children if n.type != "comment"] if values else []
    if values and (values.type != "object" or any(n.type == "spread_element" for n in entries)):
        return None
    return {((n.child_by_field_name("key") or n).text or b"").decode() for n in entries}


def _fault(text: str, given: set[str] | None, *, plain: bool = False) -> str:
    try:
        wanted = names(text)
    except SyntaxError as error:
        return str(error)
    if plain and any(each.get("type") for each in arguments(text)):
        return "Python fills only plain placeholders"
    if given is not None and wanted != given:
        return f"it has the placeholders {sorted(wanted)}, but is given {sorted(given)}"
    return ""


def in_python(path: str, source: str) -> Iterator[Message]:
    tree = ast.parse(source)
    constants = {
        ast.unparse(node.targets[0]): node.value
        for node in tree.body
        if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant | ast.JoinedStr)
    }
    for node in ast.walk(tree):
        if (marked := _marked(node)) is None:
            continue
        wording, context, given = marked
        for choice in _choices(constants.get(ast.unparse(wording), wording)):
            line = getattr(node, "lineno", 0)
            if isinstance(choice, ast.JoinedStr | ast.BinOp):
                fault = "a message with values is a phrase()"
                yield Message(path, line, ast.unparse(choice), fault=fault)
            elif (
                isinstance(choice, ast.Constant) and isinstance(text := choice.value, str) and text
            ):
                fault = _fault(text, given, plain=True)
                yield Message(path, line, text, context, _note(source, line), not context, fault)


def _marked(node: ast.AST) -> tuple[ast.expr, str | None, set[str] | None] | None:
    """Its message, that message's context, and the names of its values."""
    match node:
        case ast.Assign([ast.Name("usual_message")], wording):
            return wording, SENT_BY_SERVER, set()
        case ast.Call(ast.Name("Hint"), [_, wording]):
            return wording, SENT_BY_SERVER, set()
        case ast.Call(ast.Name(name), [wording, *_]) if _REFUSAL.fullmatch(name):
            return wording, SENT_BY_SERVER, set()
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), [wording], keywords):
            given = {keyword.arg or "**" for keyword in keywords}
            if name in ("phrase", "say"):
                context = SENT_BY_SERVER if name == "phrase" else None
                return wording, context, None if "**" in given else given
    return None


def _choices(wording: ast.expr) -> list[ast.expr]:
    if isinstance(wording, ast.IfExp):
        return _choices(wording.body) + _choices(wording.orelse)
    return [wording]
