"""The site: one HTML shell in `pages/`, and the modules, styles and art in `static/`."""

from saratoga_web._bundle import Bundle, BundleError, bundle

__all__ = ["Bundle", "BundleError", "bundle"]
