"""Ids that are made from names."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from staffroom.lms.people import safe_name


@settings(derandomize=True)
@given(st.text())
def test_any_text_gives_a_safe_id(text):
    assert re.fullmatch(r"\w[\w.-]{0,79}", safe_name(text), re.ASCII)
