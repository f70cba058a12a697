import re

from hypothesis import given, settings
from hypothesis import strategies as st

from staffroom.site.decks import slides
from staffroom.site.public import Lesson, Passage
from staffroom.site.typeset import as_written, sentences, typeset

FOLD = "<details><summary>Check your prediction</summary>\n\n{}\n\n</details>"


def deck(*passages):
    row = typeset(Lesson("x", 0, [], passages, {}, b"", b"", None)).blocks
    return [(each.heading, " ".join(as_written(each.body).split())) for each in slides(row)]


def prose(text, *tags):
    return Passage("prose", text, tags)


def test_a_deck_has_the_aims_a_formula_each_prediction_with_its_answer_and_the_takeaways():
    assert deck(
        prose("# T\n\n**You will learn to**\n\n- add.\n\n## 1. Sums\n\n*About 5 minutes*"),
        prose("So\n\n$$a + b,$$\n\nwhere $a$ is small. More.\n\n### Exercise 1\n\n$$c$$"),
        prose("We add two. **Predict** the sum."),
        Passage("demo", "print(4)", outputs=[{"text/plain": "4\n"}]),
        prose(FOLD.format("Four.") + "\n\n## Takeaways\n\n- Add.\n\n## Going further\n\nOn."),
    ) == [
        ("You will learn to", "add."),
        ("1. Sums", "Soa + b,where a is small."),
        ("1. Sums", "We add two.Predict the sum."),
        ("1. Sums", "4Four."),
        ("Takeaways", "Add."),
    ]


def test_tags_choose_the_formula_and_add_a_slide():
    shown = deck(prose("## S\n\n$$a$$"), prose("$$b$$", "formula-1"), prose("> Said.", "slide"))
    assert shown == [("S", "b"), ("S", "Said.")]


def test_a_sections_minutes_are_not_its_opening():
    assert deck(prose("## S\n\n*About 4 minutes, and no points*\n\nTry it.")) == [("S", "Try it.")]


def test_a_long_answer_goes_on_over_further_slides_and_loses_nothing():
    answer = " ".join(f"Sentence number {n} is here." for n in range(60))
    _, *shown = deck(prose("## S\n\n**Predict** it."), prose(FOLD.format(answer)))
    assert len(shown) == 3
    assert " ".join(text for _, text in shown) == answer


def test_a_notebook_without_sections_has_only_its_title():
    assert deck(prose("Just words.")) == deck() == []


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.sampled_from(["One. ", "two ", "<em>A. B.</em> ", "J. Doe? ", "<br>"])))
def test_sentences_lose_nothing_and_cut_no_element(pieces):
    html = "".join(pieces).strip()
    assert re.sub(r"\s", "", "".join(sentences(html))) == re.sub(r"\s", "", html)
    assert all(each.count("<em>") == each.count("</em>") for each in sentences(html))
