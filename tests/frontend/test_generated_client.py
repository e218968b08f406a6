"""Makes TypeScript types from the API's schema with openapi-typescript, and compiles a client."""

import json
import subprocess
from pathlib import Path

from server.api.docs import openapi_json
from tests.browser.programs import missing

FRONTEND = Path(__file__).parents[2] / "frontend"
GENERATOR = FRONTEND / "generator/node_modules/.bin/openapi-typescript"
TSC = FRONTEND / "node_modules/.bin/tsc"

CLIENT = """
import type { components, paths } from "./api";
type Schemas = components["schemas"];
type Body<Path extends "/api/v1/games" | "/api/v1/accounts"> =
  NonNullable<paths[Path]["post"]["requestBody"]>["content"]["application/json"];
type Needed<T> = { [Key in keyof T]-?: {} extends Pick<T, Key> ? never : Key }[keyof T];
type Same<A, B> = [A, B] extends [B, A] ? true : false;

const game: Body<"/api/v1/games"> = { suits: 2 };
const account: Body<"/api/v1/accounts"> = { username: "ann", password: "eight legs" };
// @ts-expect-error: the password has no default.
const nameless: Body<"/api/v1/accounts"> = { username: "ann" };
// @ts-expect-error: this is what the generator makes of a `default`.
const control: Schemas["Control"] = {};
"""


def test_a_generated_client_needs_just_the_fields_that_the_server_needs(tmp_path):
    if not GENERATOR.exists():
        missing("the client generator: run `npm ci` in frontend/")
    schema = json.loads(openapi_json())
    shapes = schema["components"]["schemas"]
    checks = []
    for name, shape in shapes.items():
        if name.endswith("Request") and shape.get("properties"):
            needed = " | ".join(map(json.dumps, shape.get("required", []))) or "never"
            checks.append(f'const {name}: Same<Needed<Schemas["{name}"]>, {needed}> = true;')
    assert len(checks) > 8
    shapes["Control"] = {"type": "object", "properties": {"n": {"type": "integer", "default": 1}}}
    (tmp_path / "schema.json").write_text(json.dumps(schema))
    (tmp_path / "client.ts").write_text(CLIENT + "\n".join(checks))
    for command in (
        [GENERATOR, "schema.json", "--output", "api.ts"],
        [TSC, "--strict", "--noEmit", "client.ts"],
    ):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
