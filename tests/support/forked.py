"""Runs the `saratoga` command in a fork of a process that has already imported the server.

Imports are most of what a start costs, and the tests start some two hundred servers.
"""

import gc
import multiprocessing
import os
import subprocess
import sys
from functools import partial
from unittest.mock import patch

import saratoga_web
from saratoga._cli import main
from saratoga._races import casual
from saratoga._runtime import server

# A bot is refused if its deal is not solved in time, which on a busy machine takes longer.
PATIENT_SOLVER = (casual, "_SOLVER_WAIT_S", 30)

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__])
saratoga_web.bundle()  # It is cached, so the forks inherit it.


def _run(arguments, output, environment, clock):
    gc.freeze()  # A collection would copy every inherited page.
    log = os.open(output, os.O_WRONLY | os.O_APPEND)
    os.dup2(log, 1)
    os.dup2(log, 2)
    os.environ.clear()
    os.environ.update(environment)
    if clock:
        server.open_store = partial(server.open_store, clock=clock)
    with patch.object(*PATIENT_SOLVER):
        sys.exit(main(arguments))


class Forked(_FORKS.Process):
    """With the methods of `subprocess.Popen` that the tests use. `clock` is Lua for `now()`."""

    def __init__(self, arguments, output, environment, clock=None):
        super().__init__(target=_run, args=(arguments, output, environment, clock))
        self.start()

    def poll(self):
        return self.exitcode

    def wait(self, timeout=None):
        self.join(timeout)
        if self.exitcode is None:
            raise subprocess.TimeoutExpired("saratoga", timeout)
        return self.exitcode

    def send_signal(self, number):
        os.kill(self.pid, number)
