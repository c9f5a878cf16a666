"""From a Redis URL to the addresses and credentials that it names."""

from dataclasses import dataclass, replace
from ssl import SSLContext
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit

from redis.asyncio.connection import Connection, SSLConnection, parse_url
from redis.exceptions import RedisError

from saratoga._base.errors import OperatorError

_REDIS_PORT, _SENTINEL_PORT = 6379, 26379


class Address(NamedTuple):
    host: str  # Or the path of a unix socket,
    port: int | None  # which has no port.

    def __str__(self) -> str:
        return self.host if self.port is None else f"{self.host}:{self.port}"


@dataclass(frozen=True, repr=False)
class Login:
    """How to open a connection to a node."""

    tls: SSLContext | None
    credentials: tuple[str, ...]  # The arguments of AUTH, if any.
    db: int = 0
    # A password that was meant for another node: this one may well not want any.
    tentative: bool = False


class Location(NamedTuple):
    kind: Literal["single", "sentinel", "cluster"]
    seeds: list[Address]
    login: Login
    service: str  # The name by which the sentinels know the primary.
    sentinel_login: Login


def parse(url: str, *, insecure_tls: bool) -> Location:
    try:
        return _parse(url.strip(), insecure_tls)
    except (ValueError, TypeError, RedisError):
        # The library's own message may quote the password.
        raise OperatorError(
            "The Redis URL cannot be read. It should look like redis://HOST:PORT,"
            " rediss://HOST:PORT, unix:///PATH, redis+cluster://HOST:PORT,HOST:PORT or"
            " redis+sentinel://HOST:PORT,HOST:PORT/NAME."
        ) from None
    except OSError as error:
        raise OperatorError(
            f"A certificate or key that the Redis URL names cannot be used: {error.strerror}."
        ) from None


def _parse(url: str, insecure_tls: bool) -> Location:
    scheme, user, hosts, path, query = _split(url)
    scheme, _, kind = scheme.lower().partition("+")
    service = ""
    if kind == "sentinel":
        service, _, db = path.strip("/").partition("/")
        path = f"/{int(db or 0)}"
    options: dict[str, Any] = dict(parse_url(f"{scheme}://{user}@{path}?{query}"))
    for_sentinel = _credentials(
        options.pop("sentinel_username", None), options.pop("sentinel_password", None)
    )
    if scheme == "unix":
        seeds = [Address(options.pop("path", ""), None)]
    else:
        port = _SENTINEL_PORT if service else _REDIS_PORT
        seeds = [_address(host, port) for host in hosts.split(",")]
    login = _login(scheme == "rediss", insecure_tls, options)
    sentinel_login = replace(
        login, credentials=for_sentinel or login.credentials, db=0, tentative=not for_sentinel
    )
    if kind == "" and len(seeds) == 1 and seeds[0].host:
        return Location("single", seeds, login, service, sentinel_login)
    if kind == "sentinel" and service and hosts:
        return Location("sentinel", seeds, login, service, sentinel_login)
    if kind == "cluster" and hosts and not login.db:
        return Location("cluster", seeds, login, service, sentinel_login)
    raise ValueError


def _split(url: str) -> tuple[str, str, str, str, str]:
    """Scheme, user, hosts, path and query. `urlsplit` refuses a list of IPv6 addresses."""
    scheme, separator, rest = url.partition("://")
    if not separator:
        raise ValueError
    rest, _, query = rest.partition("?")
    authority, slash, path = rest.partition("/")
    user, _, hosts = authority.rpartition("@")
    return scheme, user, hosts, slash + path, query


def _address(text: str, default_port: int) -> Address:
    parts = urlsplit(f"//{text.strip()}")
    return Address(parts.hostname or "localhost", parts.port or default_port)


def _credentials(username: str | None, password: str | None) -> tuple[str, ...]:
    if username:
        return username, password or ""
    return (password,) if password else ()


def _login(secure: bool, insecure_tls: bool, options: dict[str, Any]) -> Login:
    """redis-py's connection classes check the URL's options, and build the TLS context."""
    options.pop("connection_class", None)
    options.pop("max_connections", None)
    tls = None
    if secure:
        if insecure_tls:
            options |= {"ssl_cert_reqs": "none", "ssl_check_hostname": False}
        tls = SSLConnection(**options).ssl_context.get()
    else:
        Connection(**options)
    credentials = _credentials(options.get("username"), options.get("password"))
    return Login(tls, credentials, options.get("db", 0))


def describe(url: str) -> str:
    """The URL without its passwords, for messages."""
    scheme, _, hosts, path, _ = _split(url.strip())
    return f"{scheme}://{hosts}{path}"
