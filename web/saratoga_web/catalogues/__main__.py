"""python -m saratoga_web.catalogues update|check [FILE…]"""

import argparse
import sys
from pathlib import Path

import polib

from saratoga_web._languages import ENGLISH, LANGUAGES, TEMPLATE, catalogue_path
from saratoga_web.catalogues.files import PACKAGE, faults, merged, template
from saratoga_web.catalogues.sources import ROOT, messages


def _entries(po: str) -> set[str]:
    """In no order, so that moving code about does not outdate the template."""
    return set(po.strip().split("\n\n"))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m saratoga_web.catalogues")
    parser.add_argument("action", choices=("update", "check"))
    parser.add_argument("files", nargs="*", type=Path, help="report only on these")
    options = parser.parse_args()
    found = list(messages())
    problems = [(ROOT / m.path, f"{m.path}:{m.line}: {m.fault}") for m in found if m.fault]
    pot = template(message for message in found if not message.fault)
    if options.action == "update":
        pot.save(str(PACKAGE / TEMPLATE), newline="\n")
    elif _entries((PACKAGE / TEMPLATE).read_text("utf-8")) != _entries(str(pot)):
        problems.append((PACKAGE / TEMPLATE, f"{TEMPLATE} is out of date. Run `make messages`."))
    for language in LANGUAGES:
        if language != ENGLISH:
            path = PACKAGE / catalogue_path(language)
            catalogue = polib.pofile(path.read_text("utf-8-sig") if path.exists() else "")
            if options.action == "update":
                merged(catalogue, pot, language).save(str(path), newline="\n")
            problems += [(path, fault) for fault in faults(catalogue, pot, language)]
    chosen = [path.resolve() for path in options.files] or [ROOT]
    report = [text for path, text in problems if any(map(path.is_relative_to, chosen))]
    print("\n".join(report) or f"{len(pot)} messages, with nothing wrong.")
    return bool(report)


if __name__ == "__main__":
    sys.exit(main())
