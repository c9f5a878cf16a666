"""The route table as an OpenAPI 3.1 document."""

import re
from collections.abc import Callable, Iterable, Iterator
from http import HTTPStatus
from typing import Annotated, Any, get_args

import msgspec

from saratoga._platform.http.parameters import NEEDED, Token
from saratoga._platform.http.routing import (
    BODY,
    Parameter,
    Query,
    Route,
    parameters_of,
    split_annotation,
)
from saratoga._platform.sockets.inbox import Socket
from saratoga._platform.wire import Done, Failure, Working

Json = dict[str, Any]
_JSON = "application/json"
_REFERENCE = "#/components/schemas/{name}"


def describe(routes: Iterable[Route], info: Json, messages: dict[str, Any]) -> Json:
    """`messages` names the sockets' unions of structs, which are added to the schemas."""
    types: list[Any] = []
    slots: list[Json] = []

    def schema(kind: Any) -> Json:
        """Filled in below, as msgspec must see all types together to give each one name."""
        types.append(kind)
        slots.append({})
        return slots[-1]

    paths: dict[str, Json] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schema)
    named = {name: schema(kind) for name, kind in messages.items()}
    schemas, components = msgspec.json.schema_components(types, ref_template=_REFERENCE)
    for slot, found in zip(slots, schemas, strict=True):
        slot.update(found)
    token = {"type": "http", "scheme": "bearer"}
    parts = {"schemas": components | named, "securitySchemes": {"token": token}}
    return {"openapi": "3.1.0", "info": info, "paths": paths, "components": parts}


def _operation(route: Route, schema: Callable[[Any], Json]) -> Json:
    name, feature = route.handler.__name__, route.handler.__module__.split(".")[1].lstrip("_")
    parameters = [
        {"name": part, "in": "path", "required": True, "schema": {"type": "string"}}
        for part in re.findall(r"\{(\w+)\}", route.path)
    ]
    operation: Json = {
        "operationId": name,
        "summary": name.replace("_", " ").capitalize(),
        "tags": [feature],
        "parameters": parameters,
        "responses": _responses(route, schema),
    }
    for each in _all_parameters(route.handler):
        if isinstance(query := each.marks[0], Query):
            kind = schema(Annotated[int, msgspec.Meta(ge=0)] if each.type is int else each.type)
            kind |= {"pattern": f"^({query.pattern})$"} if each.type is str else {}
            kind |= {"default": each.default} if each.default else {}
            parameters.append({"name": each.name, "in": "query", "schema": kind})
        elif BODY in each.marks:
            # A route that reads its own body names the struct after the mark.
            body = each.type if each.marks == [BODY] else each.marks[-1]
            content = {_JSON: {"schema": schema(body)}}
            required = any(field.required for field in msgspec.structs.fields(body))
            operation["requestBody"] = {"required": required, "content": content}
        elif NEEDED in each.marks:
            operation["security"] = [{"token": []}]
        elif each.marks == split_annotation(Token)[1]:
            operation.setdefault("security", [{}, {"token": []}])
    return operation


def _all_parameters(function: Callable[..., Any]) -> Iterator[Parameter]:
    for parameter in parameters_of(function):
        if parameter.marks:
            yield parameter
            if callable(parameter.marks[0]):
                yield from _all_parameters(parameter.marks[0])


def _responses(route: Route, schema: Callable[[Any], Json]) -> Json:
    returned = route.handler.__annotations__["return"] or Done
    refusal = {"description": "A refusal", "content": {_JSON: {"schema": schema(Failure)}}}
    responses: Json = {"default": refusal}
    # Adding a member makes a union of any annotation, so that its options can be listed.
    for option in get_args(returned | None)[:-1]:
        kind, marks = split_annotation(option)
        status = HTTPStatus({Working: 202, Socket: 101}.get(kind, route.status))
        response = responses.setdefault(str(status.value), {"description": status.phrase})
        if kind is not Socket:
            held = marks[0] if marks else kind
            media = {held: {}} if isinstance(held, str) else {_JSON: {"schema": schema(held)}}
            response.setdefault("content", {}).update(media)
    return responses
