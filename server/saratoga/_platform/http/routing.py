"""Typed routes. A handler's signature says what it reads and answers, to the server and to OpenAPI.

Its parameters are filled in from left to right, by their annotations:

- `web.Request`, or the class of a service that a `setup()` has provided;
- `Body[SomeStruct]`, the request's JSON;
- `Annotated[T, Query(...)]`, the query's value of the parameter's name;
- `Annotated[T, function]`, what that function returns. Its own parameters are filled in likewise.

It returns a struct, None for `{}`, or a response annotated with its media type or its struct.
"""

import inspect
import re
from collections.abc import Awaitable, Callable, Iterator
from functools import cache, partial
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin

from aiohttp import hdrs, web

from saratoga._platform.errors import BadMessage
from saratoga._platform.http.requests import answer, body_of, spend
from saratoga._platform.limits import RENDERINGS
from saratoga._platform.wire import Done, Working

Function = TypeVar("Function", bound=Callable[..., Any])
Wish = TypeVar("Wish")
BODY = "body"
Body = Annotated[Wish, BODY]
Reader = Callable[[web.Request], Any]


class Query(NamedTuple):
    pattern: str
    expected: str  # Completes "NAME must be …".
    convert: Callable[[str], object]


class Parameter(NamedTuple):
    name: str
    type: Any
    marks: list[Any]  # From `Annotated`. The first says where the value comes from.
    default: Any


class Route(NamedTuple):
    method: str
    path: str
    handler: Callable[..., Awaitable[Any]]
    status: int
    cost: float


class Routes(list[Route]):
    def __call__(
        self, line: str, *, status: int = 200, cost: float = 0
    ) -> Callable[[Function], Function]:
        """Decorates a handler of `METHOD /path`. `cost` is charged first, in `RENDERINGS`."""

        def add(handler: Function) -> Function:
            method, path = line.split()
            self.append(Route(method, path, handler, status, cost))
            return handler

        return add


def split_annotation(annotation: Any) -> tuple[Any, list[Any]]:
    kind, *marks = get_args(annotation) if get_origin(annotation) is Annotated else [annotation]
    return kind, marks


@cache
def parameters_of(function: Callable[..., Any]) -> list[Parameter]:
    found = inspect.signature(function).parameters.values()
    return [Parameter(p.name, *split_annotation(p.annotation), p.default) for p in found]


class Router:
    def __init__(self, *services: object) -> None:
        self.routes: list[Route] = []
        self._services = [self, *services]

    def add(self, routes: list[Route], *services: object) -> None:
        """The services are for these routes, and for those of any later feature."""
        self.routes += routes
        self._services += services

    def definitions(self) -> Iterator[web.RouteDef]:
        for route in self.routes:
            handler = partial(_handle, route, self.bind(route.handler))
            no_head = {"allow_head": False} if route.path.startswith("/ws/") else {}
            yield web.route(route.method, route.path, handler, **no_head)

    def bind(self, function: Callable[..., Any]) -> Callable[[web.Request], Awaitable[Any]]:
        """Makes it a function of the request alone. It fails at once if a service is missing."""
        readers = list(map(self._reader, parameters_of(function)))

        async def call(request: web.Request) -> Any:
            return await _settled(function(*[await _settled(read(request)) for read in readers]))

        return call

    def _reader(self, parameter: Parameter) -> Reader:
        match parameter.marks:
            case [Query() as query]:
                return partial(_query_value, parameter, query)
            case [mark] if mark == BODY:
                return partial(body_of, schema=parameter.type)
            case [function, *_]:
                return self.bind(function)
        if parameter.type is web.Request:
            return lambda request: request
        for service in self._services:
            if isinstance(service, parameter.type):
                return lambda request: service
        raise TypeError(f"No setup() has provided a {parameter.type}")


async def _settled(value: Any) -> Any:
    return await value if inspect.iscoroutine(value) else value


def _query_value(parameter: Parameter, query: Query, request: web.Request) -> object:
    if not (text := request.query.get(parameter.name)):
        return parameter.default
    if not re.fullmatch(query.pattern, text):
        for_programs = f"{parameter.name} must be {query.expected}."
        raise BadMessage(for_programs)
    return query.convert(text)


async def _handle(route: Route, call: Reader, request: web.Request) -> web.StreamResponse:
    spend(request, RENDERINGS, route.cost)
    result = await call(request)
    if isinstance(result, web.StreamResponse):
        return result
    if isinstance(result, Working):
        return answer(result, 202, {hdrs.RETRY_AFTER: "1"})
    return answer(result or Done(), route.status)
