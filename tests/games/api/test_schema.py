import io
import json
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from django.core.management import call_command

from tests.server import Server


def generate():
    options = ["--validate", "--fail-on-warn", "--format=openapi-json"]
    call_command("spectacular", *options, stdout=(out := io.StringIO()))
    return json.loads(out.getvalue())


def allowing_null(schema):
    """OpenAPI 3.0 writes `nullable` where JSON Schema has a type for it."""
    if isinstance(schema, list):
        return list(map(allowing_null, schema))
    if not isinstance(schema, dict):
        return schema
    plain = {name: allowing_null(value) for name, value in schema.items()}
    return {"anyOf": [plain, {"type": "null"}]} if schema.get("nullable") else plain


def test_the_schema_has_no_warnings_and_its_examples_fit_it():
    schema = allowing_null(generate())
    bodies = [
        body["content"]["application/json"]
        for operations in schema["paths"].values()
        for operation in operations.values()
        for body in (operation.get("requestBody", {}), *operation["responses"].values())
        if "content" in body
    ]
    examples = [(b["schema"], e["value"]) for b in bodies for e in b.get("examples", {}).values()]
    assert len(examples) > 20
    for shape, example in examples:
        jsonschema.validate(example, shape | {"components": schema["components"]})


@pytest.mark.soak
def test_schemathesis_finds_no_500_and_no_reply_outside_the_schema(tmp_path):
    with Server(tmp_path, BLACKJACK_THROTTLE="off") as site:
        token = site.call("/api/players/", {})[1]["token"]
        table = site.call("/api/tables/", {"casino": "las-vegas"}, token)[1]["id"]
        round_ = site.call(f"/api/tables/{table}/bet/", {"amount": 5000}, token)[1]["round"]
        terms = {"format": "table", "casino": "las-vegas", "computers": 1}
        match = site.call("/api/matches/", terms, token)[1]["id"]
        site.call(f"/api/matches/{match}/start/", {}, token)
        real = {"tables": table, "rounds": round_["id"], "shoes": round_["shoe"], "matches": match}
        (tmp_path / "schemathesis.toml").write_text(
            "".join(
                f'[[operations]]\ninclude-path-regex = "^/api/{kind}/.id./(?!leave)"\n'
                f'parameters = {{ id = "{key}" }}\n'
                for kind, key in real.items()
            )
        )
        checks = "not_a_server_error,status_code_conformance,content_type_conformance"
        result = subprocess.run(
            [
                *(Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/api/schema/"),
                *("--seed=1", "--max-examples=15", "--phases=examples,coverage,fuzzing"),
                f"--checks={checks},response_schema_conformance",
                f"--header=Authorization: Token {token}",
                "--request-timeout=120",  # On a busy machine, new indices outlast the default 10 s.
            ],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert result.returncode == 0, result.stdout[-6000:]
        assert site.run("audit").returncode == 0
    assert "Traceback" not in site.log.read_text()
