"""The stored form of an attempt."""

import json

from staffroom.model.attempt import Collected


def test_an_attempts_stored_form_reads_with_fields_missing_or_added():
    attempt = Collected("Moodle", "7", clock="2020-11-04 09:26:00", earlier=["a"], timed=True)
    assert json.loads(attempt.to_json()).keys() == vars(attempt).keys()
    assert Collected.from_json(attempt.to_json()) == attempt
    assert Collected.from_json('{"owner": "7", "unknown": 1}') == Collected(owner="7")
