"""What belongs to an answer, and when a blank one scores 0 unseen."""

import copy
import html
import re

import pytest
from support import (
    RIGHT,
    cell,
    find,
    graded_copy,
    insert,
    notebook,
    points,
    remove,
    save,
    staffroom,
    work,
)

AUTOMATIC = {name: RIGHT[name] for name in ("centre", "total", "pick")}


def outcome(result, name="why", notebook="mini"):
    return result.notebooks[notebook].outcomes[name]


def shown(result, name="why", notebook="mini"):
    return html.unescape(find(graded_copy(result, notebook), name)["source"])


def digest(result):
    return result.notebooks["mini"].answers["why"]


def test_statements_empty_cells_and_outputs_could_not_be_a_written_answer(grade, released_mini):
    document = remove(insert(work(released_mini, AUTOMATIC), "why", "", " \n"), "show")
    find(document, "centre")["outputs"] = [{"output_type": "stream", "text": "It drops the mean."}]
    result = grade({"mini.ipynb": document, "timestamp.txt": b"", "empty.txt": b"\n"})
    assert (outcome(result).status, points(result)["why"], digest(result)) == ("blank", 0, "")


@pytest.mark.parametrize(
    ("after", "added"),
    [
        ("title", cell("No.", "markdown")),
        ("setup", cell("print('No.')")),
        ("centre", cell("# No.")),
        ("end", cell("%%markdown\nNo.")),
    ],
)
def test_any_added_cell_could_be_one(grade, released_mini, after, added):
    result = grade(insert(work(released_mini, AUTOMATIC), after, added))
    assert (outcome(result).status, points(result)["why"]) == ("maybe-blank", None)
    assert "No." in shown(result)


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("centre", "  # No."),
        ("total", "\n    'No.'"),
        ("pick", "\nNo. It is not."),
        ("why-prompt", " No."),
        ("setup", "\n# No."),
        ("total-visible", "\n# No."),
    ],
)
def test_so_could_any_remark_or_text_typed_into_another_cell(grade, released_mini, name, typed):
    document = work(released_mini, AUTOMATIC)
    find(document, name)["source"] += typed
    result = grade(document)
    assert outcome(result).status == "maybe-blank"
    assert "No." in shown(result)


def test_of_an_automatic_answer_only_the_new_remarks_are_shown(grade, released_mini):
    code = 'def centre(X):\n    # One.\n    """Two.\n    Three."""\n    return X - 1  # Four.'
    text = shown(grade(work(released_mini, AUTOMATIC | {"centre": code})))
    assert re.findall(r"\w+\.", text.partition("elsewhere")[2]) == [
        "One.",
        "Two.",
        "Three.",
        "Four.",
    ]
    assert "return" not in text


@pytest.mark.parametrize("name", ["answers", "scan.JPG", "data.csv", "README.txt"])
def test_so_could_any_file(grade, released_mini, name):
    result = grade({"mini.ipynb": work(released_mini, AUTOMATIC), name: b"words"})
    assert outcome(result).status == "maybe-blank"
    assert name in shown(result)


def test_a_cell_added_under_an_answer_is_part_of_it(grade, released_mini):
    def with_code(code, answers=RIGHT, after="why"):
        return grade(insert(work(released_mini, answers), after, code))

    assert outcome(with_code("1 + 1", AUTOMATIC)).status == "manual"
    assert digest(with_code("1 + 1")) != digest(with_code("1 + 2"))
    assert digest(with_code("1 + 1", after="end")) == digest(grade(work(released_mini)))


def test_an_answer_has_the_files_that_it_names_and_those_that_nothing_does(grade, released_mini):
    document = work(released_mini, RIGHT | {"centre": f"import mine\n{RIGHT['centre']}"})
    files = {"mini.ipynb": document, "mine.py": b"x = 1", "working.pdf": b"first"}
    first = digest(grade(files))
    assert digest(grade(files | {"mine.py": b"x = 2"})) == first
    assert digest(grade(files | {"working.pdf": b"second"})) != first


@pytest.fixture(scope="module")
def two_questions(tmp_path_factory):
    root, code = tmp_path_factory.mktemp("two"), "### BEGIN SOLUTION\n{} = 1\n### END SOLUTION"
    cells = []
    for name in ("a", "b"):
        cells.append(cell(f"Explain {name}.", "markdown", f"ask-{name}"))
        cells.append(cell(f"Because of {name}.", "markdown", name, answer=True, points=1))
    for name in ("c", "d"):
        cells.append(cell(f"Work out {name}.", "markdown", f"ask-{name}"))
        cells.append(cell(code.format(name), name=name, answer=True, points=1))
    save(root / "source/two/two.ipynb", notebook(cells))
    staffroom(root, "release")
    return root


@pytest.mark.parametrize(("source", "target"), ["ab", "ba", "cd", "dc"])
@pytest.mark.parametrize("stub", ["above", "below", "deleted"])
def test_a_pasted_copy_answers_the_question_that_it_stands_under(
    grade, two_questions, source, target, stub
):
    document = work(two_questions, {source: "print('one')"}, "two")
    pasted = copy.deepcopy(find(document, source)) | {"id": "pasted", "source": "print('other')"}
    insert(document, target if stub == "above" else f"ask-{target}", pasted)
    if stub == "deleted":
        remove(document, target)
    result = grade({"two.ipynb": document}, two_questions)
    assert outcome(result, target, "two").status == "manual"
    assert "other" in shown(result, target, "two")
    assert "other" not in shown(result, source, "two")


def test_one_answer_may_hold_the_other(grade, two_questions):
    result = grade({"two.ipynb": work(two_questions, {"a": "Both."}, "two")}, two_questions)
    assert "Both." in shown(result, "b", "two")
    assert points(result)["b"] is None


def test_a_comment_beside_the_placeholder_of_marked_code_reaches_the_marker(grade, two_questions):
    document = work(two_questions, {}, "two")
    assert points(grade({"two.ipynb": document}, two_questions))["c"] == 0
    find(document, "c")["source"] += "\n# It is constant."
    result = grade({"two.ipynb": document}, two_questions)
    assert points(result)["c"] is None
    assert "It is constant." in shown(result, "c", "two")


@pytest.mark.parametrize(
    "code",
    ["print(2 * int(input('n? ')))", "print('Hello', input())", "while input() != 'q': pass"],
)
def test_a_cell_that_reads_input_shows_its_saved_run(grade, two_questions, code):
    document = work(two_questions, {"c": code}, "two")
    find(document, "c")["outputs"] = [{"output_type": "stream", "text": ["n? 21\n", "42\n"]}]
    copy = graded_copy(grade({"two.ipynb": document}, two_questions), "two")
    label, saved = find(copy, "c")["outputs"]
    assert "As saved" in label["text"] and saved["text"] == "n? 21\n42\n"
