"""What Moodle's worksheet says counts."""

import csv
import io
import zipfile

import pytest
from lms.simulated import ADA, JUNIOR, LI, ZOE, cli, collect, contents, notebooks, upload
from lms.week import (
    CLASS,
    EARLY,
    LATE,
    PUPILS,
    SETTINGS,
    TIMES,
    eight_points,
    exported,
    filled,
    grade,
    moodle_grades,
    settings,
    worksheet,
)

EXTENDED = "Submitted for grading - Extension granted until: Friday, 6 November 2020, 9:26 AM"


def test_moodles_extension_counts_and_an_old_worksheet_does_not_undo_it(moodle_week):
    assert moodle_grades(moodle_week, worksheet(TIMES))[0] == ["6.4", "8", "9", ""]
    running = "No submission - Extension granted until: Tuesday, 1 January 2999, 9:00 AM"
    sheet = worksheet(TIMES, {ADA: EXTENDED + " - Graded", LI: running})
    assert moodle_grades(moodle_week, sheet, "--missing-zero")[0] == ["8", "8", "9", ""]
    assert exported(moodle_week)["ada"] == "8"
    grades, said = moodle_grades(moodle_week, worksheet(TIMES))
    assert (grades[0], "lacks the extension" in said) == ("", True)


@pytest.mark.parametrize(("adas", "zoes", "expected"), [(7, 5, "8"), (5, 4, "6.4")])
def test_an_override_counts_only_for_its_student(moodle_week, adas, zoes, expected):
    dates = [f'"{day} November 2020, 12:00 PM"' for day in (adas, zoes, 5, 5)]
    lines = worksheet(TIMES).decode().splitlines()
    sheet = "\n".join(map(",".join, zip(lines, ["Due date", *dates], strict=True)))
    assert moodle_grades(moodle_week, sheet.encode())[0] == [expected, "8", "9", ""]


def test_a_draft_waits_for_the_tas_word(moodle_week):
    sheet = worksheet(TIMES, {ZOE: "Draft (not submitted)"})
    said = collect(moodle_week, upload("Moodle", ZOE, eight_points(moodle_week)), roster=sheet)
    assert f"{ZOE.login}: the LMS has a draft" in said
    for word, expected in [("", ""), ("grade", "8"), ("Ignore", "0")]:
        settings(moodle_week, f'[drafts.mini]\n{ZOE.login} = "{word}"' * bool(word))
        assert moodle_grades(moodle_week, sheet, "--missing-zero")[0][1] == expected


def test_a_due_date_that_the_lms_contradicts_is_pointed_out(course):
    uploads = [upload("Moodle", pupil, eight_points(course)) for pupil in (ADA, JUNIOR)]
    sheet = worksheet({ADA: EARLY, JUNIOR: LATE}, {JUNIOR: "Submitted for grading - 21 hours late"})
    settings(course)
    collect(course, *uploads, roster=sheet)
    grade(course)
    assert "0 updated" in collect(course, *uploads)
    assert "check the date" not in cli(course, "export")
    (course / "course.toml").write_text(SETTINGS.replace("2020", "2021"))
    assert "the LMS marks sam late" in cli(course, "export")
    (course / "course.toml").write_text(SETTINGS.replace("2020", "2019"))
    said = cli(course, "export")
    assert "all the work is penalised" in said
    assert "the LMS has ada on time" in said
    said = collect(course, uploads[0], roster=worksheet({ADA: EARLY}))
    assert "sam: the LMS no longer shows a submission" in said


def test_no_penalised_grade_leaves_until_a_side_is_chosen(moodle_week):
    for side, ada in [("", ""), ('applied_by = "lms"', "8"), ('applied_by = "staffroom"', "6.4")]:
        settings(moodle_week, side=side)
        grades, said = moodle_grades(moodle_week, worksheet(TIMES))
        assert (grades, "applied_by" in said) == ([ada, "8", "9", ""], not side)


def blind(*numbers):
    rows = [
        f'"Participant {n}",Submitted,,10.00,"Wednesday, 4 November 2020, 9:26 AM"' for n in numbers
    ]
    header = 'Identifier,Status,Grade,"Maximum Grade","Last modified (submission)"'
    return "\n".join([header, *rows]).encode()


def hidden(*numbers):
    return {f"Participant_{n}_assignsubmission_file/mini.ipynb": str(n) for n in numbers}


@pytest.mark.parametrize("numbers", [(1101, 1103), (1101,)])
@pytest.mark.parametrize("with_worksheet", [True, False])
def test_blind_marking_invents_nobody_and_waits_for_names(two_weeks, numbers, with_worksheet):
    settings(two_weeks)
    collect(two_weeks, {"ada/mini.ipynb": ""}, roster=CLASS, assignment="next")
    said = collect(two_weeks, hidden(*numbers), roster=with_worksheet and blind(*numbers))
    assert "is anonymous" in said
    assert moodle_grades(two_weeks, blind(*numbers))[0] == [""] * len(numbers)
    assert exported(two_weeks, "mini", "--totals", column="mini") == {p.login: "" for p in PUPILS}
    collect(two_weeks, hidden(*numbers), roster=worksheet(TIMES))
    assert notebooks(two_weeks)["ada"] == "1101"
    assert not contents(two_weeks / "unmatched")


def test_a_course_that_knows_no_names_goes_by_numbers_and_gives_none_a_0(two_weeks):
    settings(two_weeks)
    collect(two_weeks, hidden(15, 16), roster=blind(15, 16))
    collect(two_weeks, hidden(21, 22), roster=blind(21, 22), assignment="next")
    assert notebooks(two_weeks) == {"15": "15", "16": "16"}
    assert set(exported(two_weeks, "mini", "--totals", column="mini").values()) == {""}


@pytest.mark.parametrize(
    ("cell", "folder"),
    [
        ("Team_7 & Co.", "Team 7 amp; Co."),
        ("Team_7 &amp; Co.", "Team 7 amp; Co."),
        ("R&D: a/b > 'c'", "Ramp;D ab gt; c"),
        ("C++", "C++"),
    ],
)
def test_a_group_is_found_under_the_name_of_its_folder(course, cell, folder):
    settings(course)
    sheet = worksheet({ADA: EARLY, JUNIOR: EARLY}, groups={ADA: cell, JUNIOR: cell, LI: "C#"})
    collect(course, {f"{folder}_9_assignsubmission_file/mini.ipynb": "ours"}, roster=sheet)
    assert notebooks(course) == {"ada": "ours"}
    assert (course / "submitted/ada/mini/timestamp.txt").read_text() == "2020-11-04 14:26:00 UTC"


def test_the_default_group_is_pointed_out_and_gets_no_packed_page(course):
    settings(course)
    sheet = worksheet(dict.fromkeys([ADA, ZOE, JUNIOR], EARLY), groups={JUNIOR: "Red", LI: "Lone"})
    own = eight_points(course)["mini.ipynb"]
    download = {
        f"{name}_assignsubmission_file/mini.ipynb": own for name in ("Default group", "Red_4")
    }
    shared = "ada, z_nunez.2 all get its grade, even one who uploaded nothing"
    assert shared in collect(course, download, roster=sheet)
    grade(course)
    grades, said = moodle_grades(course, sheet, "--missing-zero")
    assert (grades, shared in said) == (["8", "8", "8", "0"], True)
    said = cli(course, "pack", "mini")
    assert "feedback for 1 " in said
    assert "ada, z_nunez.2: left out: Moodle skips" in said
    assert len(zipfile.ZipFile(course / "mini-feedback.zip").namelist()) == 1


PORTUGUESE = """\
Identificador,"Nome completo","Endereço de email",Status,Nota,"Nota máxima","Nota pode ser alterada","Última modificação (envio)","Última modificação (nota)"
Participante1101,"Ada Lovelace",ada@example.edu,"Enviado",,"10,00",Sim,"sexta-feira, 6 Nov 2020, 09:26",-
Participante1102,"Zoë Núñez-Ortiz",z_nunez.2@example.edu,"Enviado",,"10,00",Sim,"quarta-feira, 4 Nov 2020, 09:26",-
Participante1103,"Sam Smith, Jr.",sam@example.edu,"Enviado",,"10,00",Sim,"quarta-feira, 4 Nov 2020, 09:26",-
Participante1105,"Wei Li",wli1@example.edu,"Nenhum envio",,"10,00",Sim,-,-
"""  # noqa: E501


def test_another_language_is_filled_but_for_what_an_extension_could_change(moodle_week):
    def grades(text):
        content, _ = filled(moodle_week, text.encode(), "--missing-zero")
        return [row["Nota"] for row in csv.DictReader(io.StringIO(content.decode()))]

    own = upload("Moodle", ADA, eight_points(moodle_week))
    said = collect(moodle_week, own, roster=PORTUGUESE.encode())
    assert ("1 unchanged" in said, "drafts and extensions were not read" in said) == (True, True)
    assert grades(PORTUGUESE) == ["", "8", "9", "0"]
    extended = "Nenhum envio - Extensão até: terça-feira, 1 Jan 2030, 09:00"
    assert grades(PORTUGUESE.replace("Nenhum envio", extended))[3] == ""
    settings(moodle_week, '[extensions.mini]\nada = "0 days"')
    assert grades(PORTUGUESE)[0] == "6,4"
