"""Log lines: one JSON object each, or plain text on a terminal."""

import json
import logging
import sys
from datetime import UTC, datetime

from aiohttp.http import HttpProcessingError
from aiohttp.web import RequestPayloadError

log = logging.getLogger("saratoga")

_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message"}


class _Formatter(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        fields = {key: value for key, value in vars(record).items() if key not in _STANDARD_FIELDS}
        trace = self.formatException(record.exc_info) if record.exc_info else ""
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        level, event = record.levelname.lower(), record.getMessage()
        if self._as_json:
            line = {"time": time, "level": level, "event": event, "pid": record.process, **fields}
            return json.dumps(line | ({"trace": trace} if trace else {}), default=str)
        details = "".join(f" {key}={value!r}" for key, value in fields.items())
        return f"{time[11:19]} {level}: {event}{details}\n{trace}".rstrip()


def _not_malformed_http(record: logging.LogRecord) -> bool:
    """aiohttp would log these with a traceback that quotes the request, token and all."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | RequestPayloadError)


def configure_logs(log_format: str) -> None:
    as_json = log_format == "json" or (log_format == "auto" and not sys.stderr.isatty())
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(as_json=as_json))
    handler.addFilter(_not_malformed_http)
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    log.setLevel(logging.INFO)
    # Its only warning quotes a header that the client chose.
    logging.getLogger("aiohttp.websocket").setLevel(logging.ERROR)
