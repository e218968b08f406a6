"""schemathesis, seeded: no request gets a 500, or a reply that the schema does not describe."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi import checks

from tests.support.api import schema
from tests.support.games import publish_daily, shelve

CHECKS = [
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
OPERATIONS = [(method, route) for route, ways in schema()["paths"].items() for method in ways]


@pytest.fixture(scope="module")
def described():
    return schemathesis.openapi.from_dict(schema())


@pytest.mark.parametrize(("method", "route"), OPERATIONS)
def test_fuzzing(described, live, ann, method, route):
    operation, ids = described[route][method.upper()], []
    if "/daily" in route:
        publish_daily()
    if "/games/" in route:
        ids = [ann.move(ann.post("/games", 201, suits=1), "D")["id"] for _ in range(2)]
        ann.post(f"/games/{ids[0]}/resign")
    if "/challenges" in route:
        shelve("contest")
        ids = [ann.post("/challenges", 201, mode="async", suits=1, number=1)["id"]]
    modes = [GenerationMode.POSITIVE] + [GenerationMode.NEGATIVE] * bool(operation.body)

    @settings(max_examples=12, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(
        st.one_of([operation.as_strategy(generation_mode=mode) for mode in modes]),
        st.sampled_from([*ids, None]),
    )
    def probe(case, real_id):
        if real_id and "id" in case.path_parameters:
            case.path_parameters["id"] = real_id
        response = case.call(base_url=live.url, headers=ann.headers, timeout=120)
        assert response.status_code != 500
        case.validate_response(response, checks=CHECKS)

    probe()
