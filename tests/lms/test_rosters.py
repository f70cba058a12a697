"""Class lists as people write them."""

import pytest
from lms.simulated import ADA, collect, notebooks, works
from support import query


@pytest.mark.parametrize(
    "roster",
    [
        "id,first_name,last_name,email,lms_user_id\nada,Augusta,King,,101\n",
        "Class list\n\nUSERNAME;Name\nada;Lovelace, Ada\nada;Lovelace, Ada\n;\nTotal;\n",
        "E-mail\tSurname\tGiven name\nAda@example.edu\tLOVELACE\tAda\n",
    ],
)
def test_simple_rosters(course, roster):
    collect(course, *works("Canvas", [ADA]), roster=roster.encode())
    assert notebooks(course) == {"ada": "ada"}
    assert query(course, "SELECT id FROM student") == [("ada",)]


@pytest.mark.parametrize(
    ("roster", "said"),
    [
        ("id,name\nada,Ada King\nada,Ada Byron\n", "lines 2 and 3 differ"),
        ("ada,Ada Lovelace\n", "no heading such as id"),
        ("id,name\n1.23457E+11,Ada\n", "rounded an id"),
        ("ID,Vollständiger Name\nTeilnehmer/in7,Ada\n", "another language"),
    ],
)
def test_bad_rosters(course, roster, said):
    assert said in collect(course, *works("Canvas", [ADA]), roster=roster.encode(), fails=True)
