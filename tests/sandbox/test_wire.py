"""A message from a child arrives as its type, or not at all."""

import pytest

from lowrank.checks.replies import Raised, Value
from staffroom.sandbox import wire
from staffroom.sandbox.messages import Answered, Error, Lack, Ran


def received(message):
    unpacker = wire.unpacker()
    unpacker.feed(wire.pack(message))
    return next(unpacker)


def test_a_message_arrives_whole_with_its_texts_capped():
    error = Error("KeyError", "x", 3, False, "", Lack("file", "a.csv"))
    answered = Answered(Value(b"y" * 999, b""), [error], None)
    assert received(answered) == answered
    assert received(Raised("y" * 999)) == Raised("y" * 400)


@pytest.mark.parametrize(
    "message",
    [Ran([], "no", []), Lack("other"), Ran([], False, ["error"]), Answered("passed", [], None)],
)
def test_a_field_of_another_type_is_refused(message):
    with pytest.raises(ValueError, match="of another type"):
        received(message)
