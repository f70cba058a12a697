"""A message from a child arrives as its type, or not at all."""

import struct
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lowrank.checks.replies import CallsBack, Raised, Value
from staffroom.sandbox import wire
from staffroom.sandbox.messages import Answered, Error, Exhausted, Ran, RunCell, Unavailable

ERROR = Error("KeyError", "x", 3, False, False, Unavailable("file", "a.csv"))
SOUND = [
    Answered(CallsBack(0, Value(b"y" * 999, b"")), [ERROR], None),
    Ran([{"text": "y" * 99}, {"kind": "image/png", "picture": b"\x89"}], False, [ERROR]),
    Exhausted(),
]


def received(*chunks):
    unpacker, messages = wire.Unpacker(), []
    for chunk in chunks:
        unpacker.feed(chunk)
        messages += unpacker
    return messages


def test_messages_arrive_whole_however_they_are_cut():
    stream = b"".join(map(wire.pack, SOUND))
    assert received(*(stream[i : i + 7] for i in range(0, len(stream), 7))) == SOUND


def test_texts_are_capped_and_made_printable():
    vars(forged := Raised(""))["description"] = "y" * 999
    [answered] = received(wire.pack(Answered(forged, [], None)))
    assert answered.reply.description == "y" * 400
    [ran] = received(wire.pack(Ran([{"text": "a\ud800"}, {"picture": b"\xff"}], False, [])))
    assert ran.outputs == [{"text": "a?"}, {"picture": b"\xff"}]


@pytest.mark.parametrize(
    "sent",
    [
        wire.pack(Ran([], "no", [])),
        wire.pack(Ran([], False, ["error"])),
        wire.pack(Ran([], False, [], unavailable=Unavailable("other"))),
        wire.pack(Ran([{"text": [[]]}], False, [])),
        wire.pack(Ran([{}] * 1001, False, [])),
        wire.pack(Ran([], False, [ERROR] * 11)),
        wire.pack(RunCell("", "answer", [], [])),
        struct.pack("<IB", wire.MAX_MESSAGE_BYTES + 1, 0),
    ],
    ids=lambda _: "",
)
def test_another_type_or_too_much_is_refused(sent):
    with pytest.raises(ValueError):
        received(sent)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.sampled_from(SOUND), st.integers(0, 120), st.binary(min_size=1, max_size=3))
def test_a_damaged_message_is_refused_or_is_still_a_reply(message, place, damage):
    sent = wire.pack(message)
    with suppress(ValueError):
        for each in received(sent[:place] + damage + sent[place + len(damage) :]):
            assert isinstance(each, Answered | Ran | Exhausted)
            assert received(wire.pack(each)) == [each]
