"""From a URL to a redis-py connection pool."""

from typing import Any
from urllib.parse import unquote, urlsplit

from redis.asyncio import ConnectionPool
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel, SentinelConnectionPool
from redis.backoff import NoBackoff

from saratoga._base.errors import OperatorError

_SENTINEL_SCHEME = "redis+sentinel"
_SENTINEL_PORT = 26379


def open_pool(url: str, *, insecure_tls: bool) -> ConnectionPool:
    options: dict[str, Any] = {
        "decode_responses": True,
        "protocol": 2,
        # A lost reply must reach the caller, who knows what is safe to repeat.
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": None,  # `Database` times whole calls instead.
        "socket_connect_timeout": 2,
    }
    if insecure_tls and url.startswith("rediss://"):
        options |= {"ssl_cert_reqs": "none", "ssl_check_hostname": False}
    try:
        if urlsplit(url).scheme == _SENTINEL_SCHEME:
            return _sentinel_pool(url, options)
        pool = ConnectionPool.from_url(url, **options)
        pool.make_connection()  # type: ignore[no-untyped-call]  # Fails on an unknown option.
    except (ValueError, TypeError):
        # The library's own message may quote the password.
        raise OperatorError(
            "The Redis URL cannot be read. It should look like redis://HOST:PORT, rediss://HOST:PORT,"
            f" unix:///PATH or {_SENTINEL_SCHEME}://HOST:PORT,HOST:PORT/NAME."
        ) from None
    return pool


def _sentinel_pool(url: str, options: dict[str, Any]) -> ConnectionPool:
    parts = urlsplit(url)
    service, _, database = parts.path.strip("/").partition("/")
    addresses = [urlsplit(f"//{host}") for host in parts.netloc.rpartition("@")[2].split(",")]
    if not service or not all(address.hostname for address in addresses):
        raise ValueError("no sentinel or no service name")
    sentinels = Sentinel(
        [(address.hostname or "", address.port or _SENTINEL_PORT) for address in addresses],
        sentinel_kwargs={"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
        | {"protocol": 2, "retry": options["retry"]},
    )
    return SentinelConnectionPool(  # type: ignore[no-untyped-call]
        service,
        sentinels,
        db=int(database or 0),
        username=unquote(parts.username or "") or None,
        password=unquote(parts.password or "") or None,
        **options,
    )


def describe(url: str) -> str:
    """The URL without its password, for messages."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
