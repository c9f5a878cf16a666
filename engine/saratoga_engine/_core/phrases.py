"""English text that a page can word again in another language."""

from zlib import crc32


class Phrase(str):
    """A filled template. `key` names the template, and `values` are what filled it."""

    key: str
    values: dict[str, str | int]


def phrase(template: str, /, **values: str | int) -> Phrase:
    """Fills `{name}` placeholders. A `Phrase` is returned as it is."""
    if isinstance(template, Phrase):
        return template
    made = Phrase(template.format(**values) if values else template)
    made.key, made.values = f"{crc32(template.encode(errors='replace')):08x}", values
    return made
