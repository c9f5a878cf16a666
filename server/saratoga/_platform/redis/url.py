"""From a Redis URL to the addresses and credentials that it names."""

import math
import re
from dataclasses import dataclass, replace
from ssl import SSLContext
from typing import Any, Literal, NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from redis.asyncio.connection import SSLConnection, parse_url
from redis.exceptions import RedisError

from saratoga._platform.errors import OperatorError

TIMEOUT_S = 2.5
_REDIS_PORT, _SENTINEL_PORT = 6379, 26379
_TIMEOUTS = ("socket_timeout", "socket_connect_timeout")
_OPTIONS = ("db", "username", "password", "sentinel_username", "sentinel_password", *_TIMEOUTS)
# Only these are quoted when they are refused, as other words may be part of a password.
_NAMEABLE = re.compile(r"(ssl|socket|retry|client|health|max|decode|lib)_[a-z_]+|protocol|timeout")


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
    # The credentials are the primary's, tried on a sentinel, so a refusal is ignored.
    tentative: bool = False
    timeout_s: float = TIMEOUT_S  # Of silence, while an answer is awaited.
    connect_timeout_s: float | None = None  # If it differs.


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
            " redis+sentinel://HOST:PORT,HOST:PORT/NAME. Percent-encode any / or ? in a password."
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
    _check_options(query, secure=scheme == "rediss")
    if scheme != "unix" and not re.fullmatch(r"/?\d*/?", path):
        raise ValueError  # The library would take it for database 0.
    # The library is not shown a password, in which it would take # or brackets for punctuation.
    options: dict[str, Any] = dict(parse_url(f"{scheme}://{path}?{query}".replace("#", "%23")))
    for name, text in zip(("username", "password"), user.split(":", 1), strict=False):
        if text:
            options[name] = unquote(text)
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


def _check_options(query: str, *, secure: bool) -> None:
    for name in parse_qs(query, keep_blank_values=True):
        if name in _OPTIONS or (secure and name.startswith("ssl_")):
            continue
        if not _NAMEABLE.fullmatch(name):
            raise ValueError
        raise OperatorError(
            f"The Redis URL's option {name} would have no effect, so remove it. The options are"
            f" {', '.join(_OPTIONS)} and, with rediss://, those that begin with ssl_."
        )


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
    """redis-py's connection class checks the options of TLS, and builds its context."""
    options.pop("connection_class", None)
    if not all(0 < options.get(name, 1) < math.inf for name in _TIMEOUTS):
        raise OperatorError("A timeout in the Redis URL must be a number of seconds above 0.")
    tls = None
    if secure:
        if insecure_tls:
            options |= {"ssl_cert_reqs": "none", "ssl_check_hostname": False}
        tls = SSLConnection(**options).ssl_context.get()
    return Login(
        tls,
        _credentials(options.get("username"), options.get("password")),
        options.get("db", 0),
        timeout_s=options.get("socket_timeout", TIMEOUT_S),
        connect_timeout_s=options.get("socket_connect_timeout"),
    )


def describe(url: str) -> str:
    """The URL without its passwords, for messages."""
    scheme, _, hosts, path, _ = _split(url.strip())
    return f"{scheme}://{hosts}{path}"
