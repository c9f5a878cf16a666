"""The benchmark of the site's loading, where there is no browser to run it in."""

from tests.support.processes import run_saratoga


def test_without_chromium_it_says_what_it_needs(tmp_path):
    done = run_saratoga("bench", "--dir", tmp_path, "--only", "first-visit", env={"PATH": ""})
    assert done.returncode == 0 and "needs Chromium on PATH" in done.stdout
