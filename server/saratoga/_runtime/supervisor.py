"""Several server processes on one listening socket, each replaced if it dies."""

import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from prometheus_client import multiprocess

from saratoga._platform.errors import OperatorError
from saratoga._platform.logs import log
from saratoga._platform.metrics import SHARED_FOLDER_VARIABLE
from saratoga._platform.settings import Settings
from saratoga._runtime.server import serve

_STOP_WAIT_S = 4
_RESTART_PAUSE_S = 0.5


def _work(settings: Settings, listener: socket.socket, ready: Connection) -> None:
    def report_ready() -> None:
        with suppress(BrokenPipeError):  # The supervisor is gone, which `serve` notices too.
            ready.send_bytes(b"")

    try:
        serve(settings, listener, report_ready)
    except OperatorError as error:
        log.error("worker cannot start", extra={"error": str(error)})
        sys.exit(1)


def supervise(settings: Settings, listener: socket.socket, on_ready: Callable[[], object]) -> None:
    context = multiprocessing.get_context("spawn")
    reports, ready = context.Pipe(duplex=False)
    workers: list[BaseProcess] = []
    starting = settings.workers
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory(prefix="saratoga-metrics-") as metrics_folder:
        os.environ[SHARED_FOLDER_VARIABLE] = metrics_folder
        try:
            while True:
                while len(workers) < settings.workers:
                    workers.append(context.Process(target=_work, args=(settings, listener, ready)))
                    workers[-1].start()
                if reports in wait([reports, *(worker.sentinel for worker in workers)]):
                    reports.recv_bytes()
                    starting -= 1
                    if starting == 0:
                        on_ready()
                for dead in [worker for worker in workers if not worker.is_alive()]:
                    log.warning("worker died", extra={"worker": dead.pid, "status": dead.exitcode})
                    multiprocess.mark_process_dead(dead.pid)  # type: ignore[no-untyped-call]
                    workers.remove(dead)
                    time.sleep(_RESTART_PAUSE_S)
        except KeyboardInterrupt:
            listener.close()
        finally:
            _stop([worker for worker in workers if worker.pid is not None])


def _stop(workers: list[BaseProcess]) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, signal.SIG_IGN)
    for worker in workers:
        worker.terminate()
    give_up_at = time.monotonic() + _STOP_WAIT_S
    for worker in workers:
        worker.join(max(0, give_up_at - time.monotonic()))
        worker.kill()
