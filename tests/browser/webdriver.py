"""Firefox and WebKit, driven by Selenium.

Each driver is given by its path. Without one, Selenium would try to download it.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

from tests.support.processes import PATIENCE_S

# Debian has no geckodriver, so .ci/run installs one here.
_OWN_PROGRAMS = Path(__file__).parents[2] / ".venv/geckodriver/bin"


def _program(*names):
    path = os.pathsep.join([os.environ["PATH"], str(_OWN_PROGRAMS)])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    return found or pytest.skip(f"A BROWSER WAS NOT TESTED: put {names[0]} on PATH")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    program = _program("WebKitWebDriver")
    with _virtual_screen() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "no_proxy": "*"}
        service = webdriver.WebKitGTKService(program, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


@contextmanager
def _virtual_screen():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number."""
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1366x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
            screen.wait(PATIENCE_S)
