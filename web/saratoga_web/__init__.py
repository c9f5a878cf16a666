"""The site: one HTML shell in `pages/`, the modules, styles and art in `static/`, and their
translations in `locales/`.
"""

from saratoga_web._bundle import (
    Bundle,
    BundleError,
    Edition,
    GameText,
    bundle,
    edition,
    script_name,
)
from saratoga_web._languages import ENGLISH, LANGUAGES, PSEUDO, Catalogue, Language
from saratoga_web._prose import prose

__all__ = [
    "ENGLISH",
    "LANGUAGES",
    "PSEUDO",
    "Bundle",
    "BundleError",
    "Catalogue",
    "Edition",
    "GameText",
    "Language",
    "bundle",
    "edition",
    "prose",
    "script_name",
]
