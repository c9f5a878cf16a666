"""The site's types are the server's. `make types` has this test write them."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

TOP = Path(__file__).parents[3]
TYPES, JSON2TS = TOP / "web/saratoga_web/types.d.ts", TOP / "node_modules/.bin/json2ts"
HEADER = """\
// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// Written by `make types` from /api/openapi.json. Do not edit.
"""


@pytest.mark.skipif(not JSON2TS.exists(), reason="NOT TESTED: it needs Node")
async def test_types_d_ts_is_up_to_date(ada):
    schemas = (await ada.get("/api/openapi.json"))["components"]["schemas"]
    schema = json.dumps({"title": "Saratoga", "type": "object", "$defs": schemas}, sort_keys=True)
    schema = re.sub(r'(?<=\w)View(?=")', "", schema.replace("components/schemas", "$defs"))
    options = [
        "--unreachableDefinitions",
        "--no-additionalProperties",
        "--ignoreMinAndMaxItems",
        "--bannerComment",
        "",
    ]
    made = subprocess.run([JSON2TS, *options], input=schema, capture_output=True, text=True)
    assert made.returncode == 0, made.stderr
    # With no exports the types are global, so JSDoc need not import them.
    declarations = HEADER + re.sub(r"^export |^ */\*\*.*?\*/\n", "", made.stdout, flags=re.M | re.S)
    if os.environ.get("WRITE_TYPES"):
        TYPES.write_text(declarations, "utf-8")
    assert TYPES.read_text("utf-8") == declarations, "Run `make types`."
