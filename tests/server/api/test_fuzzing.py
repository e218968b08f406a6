"""schemathesis, seeded: no request gets a 500, or a reply that the schema does not describe.

Each operation is fuzzed where it can succeed: on a real game, challenge, club or tournament, as
somebody who may use it. So it begins from a request that works, and changes one part or several.
"""

from urllib.parse import urlencode

import schemathesis
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from tests.server.challenges.scenes import stock
from tests.server.secrecy import scenes
from tests.server.secrecy.access import every_way_in  # noqa: F401
from tests.server.secrecy.test_secrecy import bodies, operations
from tests.support.api import schema

#: Which parts of a request are the fuzzer's. The rest are those of the request that works.
PARTS = [{"body", "query", "headers"}, {"fields"}, {"query"}, {"path", "body", "query"}]
JSON_OR_BYTES = dict | list | str | int | float | bytes | None


def succeeds(caller, method, address, body, headers=None):
    """`send` checks the reply against the schema. The call is then undone."""
    with transaction.atomic():
        status = caller.send(method, address, body, headers).status_code
        transaction.set_rollback(True)
    return status < 300


def working_request(scene, name, method, route):
    requests = (
        (caller, method, address, body)
        for viewer, caller in scene.callers.items()
        for address in scene.addresses(route, viewer)
        for body in bodies(name, scene, viewer)
    )
    return next((request for request in requests if succeeds(*request)), None)


def fuzz(operation, caller, method, address, body):
    modes = [GenerationMode.POSITIVE] + [GenerationMode.NEGATIVE] * bool(operation.body)
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes])

    @settings(max_examples=12, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(cases, st.sampled_from(PARTS))
    def probe(case, parts):
        path = case.formatted_path.removeprefix("/api/v1") if "path" in parts else address
        if "query" in parts and case.query:
            path += "&?"["?" not in path] + urlencode(case.query, doseq=True)
        sent = body
        if operation.body and "body" in parts:
            sent = case.body if isinstance(case.body, JSON_OR_BYTES) else b""
        elif "fields" in parts and isinstance(case.body, dict):
            sent = case.body | body
        succeeds(caller, method, path, sent, dict(case.headers or {}) if "headers" in parts else {})

    probe()


def test_every_operation_is_fuzzed_where_it_succeeds(db, clock):
    described, left = schemathesis.openapi.from_dict(schema()), list(operations())
    for build in (scenes.nothing_sealed, *scenes.SEALED):
        scene = build(clock)
        stock(scenes.SUITS)
        for name, method, route in list(left):
            if request := working_request(scene, name, method, route):
                fuzz(described[f"/api/v1{route}"][method], *request)
                left.remove((name, method, route))
    assert left == []
