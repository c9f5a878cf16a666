"""The site's types are the server's."""

from importlib.resources import files

from saratoga._site.typescript import declarations


def test_types_d_ts_is_up_to_date():
    written = (files("saratoga_web") / "types.d.ts").read_text("utf-8")
    assert written == declarations(), "Run `make types`."
