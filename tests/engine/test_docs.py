"""The Python examples in the engine's pages run, and their assertions hold."""

import re
from pathlib import Path

import pytest


@pytest.mark.parametrize("page", ["players/rules.md", "programs/engine.md"])
def test_the_examples(page):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})
