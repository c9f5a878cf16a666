"""`saratoga admin backup` and `restore`, and the writing of a file that must be whole."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, Never

from tqdm import tqdm

from saratoga._moderation.pasted import pasted_id
from saratoga._platform.errors import OperatorError, Unavailable
from saratoga._platform.ids import is_id
from saratoga._platform.redis import open_database
from saratoga._platform.redis.database import explain
from saratoga._platform.redis.url import describe
from saratoga._platform.settings import Settings
from saratoga._storage import backup
from saratoga._storage.migration import migrate

_PATIENCE_S = 30  # For each reply from Redis, which a slow disk can hold up.


def _bar(what: str, unit: str, total: int | None = None) -> "tqdm[Never]":
    """Silent for a short job. In a log, it writes a line now and then."""
    every_s = 0.2 if sys.stderr.isatty() else 5
    return tqdm(None, what, total, unit=unit, unit_scale=True, delay=every_s, mininterval=every_s)


async def back_up(settings: Settings, path: Path) -> None:
    async with open_database(settings.redis_url, insecure_tls=settings.redis_insecure_tls) as redis:
        redis.pool.set_timeout(_PATIENCE_S)
        if await backup.is_empty(redis):
            raise OperatorError(
                f"There is nothing to back up at {describe(settings.redis_url)}, so {path} has not"
                " been touched. Check --data-dir, or --redis-url and its database number."
            )
        with whole_file(path) as file, _bar("Backing up", " keys") as bar:
            count = await backup.dump(redis, file, bar.update)
    # If the backup went down a pipe, that may be standard output, which this must not spoil.
    print(f"Backed up {count} keys to {path}.", file=sys.stdout if path.is_file() else sys.stderr)


def check_is_a_file(path: Path) -> None:
    if not path.exists():
        race = pasted_id(str(path))
        advice = f" To let a race's result count, run `saratoga admin reinstate {race}`."
        raise OperatorError(f"There is no file {path}.{advice if is_id(race) else ''}")


async def restore(settings: Settings, path: Path, *, replace: bool) -> None:
    async with open_database(settings.redis_url, insecure_tls=settings.redis_insecure_tls) as redis:
        redis.pool.set_timeout(_PATIENCE_S)
        with ExitStack() as stack:
            file = stack.enter_context(_seekable(path))
            bar = stack.enter_context(_bar("Checking", "B", os.fstat(file.fileno()).st_size))

            def progress(stage: str, position: int) -> None:
                if stage != bar.desc:
                    bar.desc, bar.n, bar.last_print_n = stage, 0, 0
                bar.update(position - bar.n)

            try:
                count = await backup.restore(redis, file, replace=replace, progress=progress)
            except Unavailable as error:
                raise OperatorError(
                    f"The restore failed: {explain(error.__cause__ or error).rstrip('.')}."
                    " Run it again; no server will use a store that is half restored."
                ) from None
        await migrate(redis)
    print(f"Restored {count} keys from {path}.")


@contextmanager
def _seekable(path: Path) -> Iterator[BinaryIO]:
    """A backup is read twice, so one that comes through a pipe is kept on disk meanwhile."""
    with path.open("rb") as file:
        if file.seekable():
            yield file
        else:
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(file, copy)
                copy.flush()
                yield copy


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """An earlier file stays as it is until the new one is complete. Only its owner can read it."""
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as file:  # A pipe or a device, which must not be replaced.
                yield file
            return
        path = path.resolve()
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise OperatorError(f"Cannot write {path}: {error.strerror}.") from None
