"""What today's replies and OpenAPI file have lost or changed of a release's. Gains are allowed."""

import math

MISSING = "nothing"
METHODS = ("get", "post", "put", "patch", "delete")


def differences(old, new, place=""):
    """Yields the place of each, such as `/seats/0/net`, with the old and the new value."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key in new:
                yield from differences(value, new[key], f"{place}/{key}")
            else:
                yield f"{place}/{key}", value, MISSING
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, value in enumerate(old):
            yield from differences(value, new[index], f"{place}/{index}")
    elif not _same(old, new):
        yield place, old, new


def _same(old, new):
    if type(old) is not type(new):
        return False
    if isinstance(old, float):  # The last digits depend on the order in which a sum is taken.
        return math.isclose(old, new, rel_tol=1e-9, abs_tol=1e-9)
    return old == new


def withdrawn(old, new):
    """Each way in which a client written from the old OpenAPI file could fail against the new."""
    before = set(_statements(old))
    after = set(_statements(new))
    lost = [f"{place} no longer {fact}" for place, fact in before - after if fact != "is demanded"]
    known = {place for place, _ in before}
    demanded = [
        f"{place} is now demanded"
        for place, fact in after - before
        if fact == "is demanded" and place.rpartition(" ")[0] in known
    ]
    return sorted(lost + demanded)


def _statements(document):
    """Yields pairs of a place, in which each word is a step inwards, and a fact about it."""
    for path, operations in document["paths"].items():
        for method in operations.keys() & METHODS:
            route = f"{method.upper()} {path}"
            operation = operations[method]
            yield route, f"is called {operation['operationId']}"
            for parameter in operation.get("parameters", []):
                place = f"{route} {parameter['in']}:{parameter['name']}"
                yield from _of_schema(document, parameter["schema"], place, "is demanded")
                if parameter.get("required"):
                    yield place, "is demanded"
            for media, body in operation.get("requestBody", {}).get("content", {}).items():
                yield from _of_schema(document, body["schema"], f"{route} {media}", "is demanded")
            for status, reply in operation["responses"].items():
                yield f"{route} {status}", "exists"
                for media, body in reply.get("content", {}).items():
                    place = f"{route} {status} {media}"
                    yield from _of_schema(document, body["schema"], place, "is always sent")


def _of_schema(document, schema, place, required):
    """`required` is what that word means here: a duty of the client's, or a promise to it."""
    if "$ref" in schema:
        schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    yield place, "exists"
    if "type" in schema:
        yield place, f"is of type {schema['type']}"
    if schema.get("nullable") and required == "is demanded":
        yield place, "takes null"
    if "default" in schema:
        yield place, f"defaults to {schema['default']!r}"
    for value in schema.get("enum", []):
        yield place, f"may be {value!r}"
    for name in schema.get("required", []):
        yield f"{place} {name}", required
    for name, field in schema.get("properties", {}).items():
        yield from _of_schema(document, field, f"{place} {name}", required)
    for keyword in ("items", "additionalProperties"):
        if isinstance(schema.get(keyword), dict):
            yield from _of_schema(document, schema[keyword], f"{place} *", required)
    for keyword in ("allOf", "oneOf", "anyOf"):
        for part in schema.get(keyword, []):
            yield from _of_schema(document, part, place, required)
