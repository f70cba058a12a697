import re

from support import hand_in, mark, query


def test_status_gives_each_students_state_and_why(graded, command):
    mark(graded, "00123", "why", 0.5)
    hand_in(graded, "new\x1bcomer")
    output = " ".join(command("status").split())
    for expected in [
        "mini (10 points): 3 graded, 1 waiting, 1 held, 1 not graded, 1 missing",
        "00123 graded 0.5 ",
        "absent missing - nothing submitted",
        "ada waiting 8 so far to mark: why missing, and restored: `total-visible`",
        "blank graded 0 ",
        "canvas graded 8 late, no penalty",
        "held held - `mini.ipynb` is a web page",
        "newcomer not graded - new; run `staffroom autograde`",
    ]:
        assert expected in output


def test_a_large_class_is_summed_up(graded, command):
    rows = ", ".join(f"('s{number:03}')" for number in range(300))
    query(graded, f"INSERT INTO student (id) VALUES {rows}")
    output = command("status")
    assert len(output.splitlines()) < 30
    assert "301  nothing submitted" in output
    assert "is a web page" in output
    assert "s299" in command("status", "--all")
    assert "ada" not in command("status", "--student", "s299")
    assert "no student `nobody`" in command("status", "--student", "nobody", fails=True)


def test_report_counts_passes_and_mistakes_and_names_nobody(graded, command):
    command("report")
    page = (graded / "report.html").read_text()
    text = " ".join(re.sub(r"<[^>]*>", " ", page.partition("<body>")[2]).split())
    assert "4 / 10 median so far" in text
    assert "2 0–1 1–2 2–3 3–4 4–5 5–6 6–7 7–8 2 8–9 9–10" in text
    assert "total 50% pick 50% why not marked yet" in text
    assert "total Square each entry first. 1" in text
    assert "any table" not in text
    assert "00123" not in page


def test_report_does_not_replace_another_kind_of_file(command):
    assert ".html" in command("report", "-o", "gradebook.db", fails=True)
