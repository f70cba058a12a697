import base64
import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from staffroom.site.decks import slides
from staffroom.site.public import Lesson, Passage
from staffroom.site.typeset import as_written, sentences, typeset

FOLD = "<details><summary>Check your prediction</summary>\n\n{}\n\n</details>"


def made(*passages):
    return list(slides(typeset(Lesson("x", 0, [], passages, {}, b"", b"", None)).blocks))


def deck(*passages):
    return [(each.heading, " ".join(as_written(each.body).split())) for each in made(*passages)]


def widget(*tags):
    Image.new("L", (1, 1)).save(png := io.BytesIO(), "png")
    image = f'<img src="data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}">'
    return Passage("demo", "", tags, [{"text/html": f"<p>k: {k}</p>{image}"} for k in (1, 2)])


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
    shown = deck(prose("## S\n\nOne.\n\nDo:\n\n1. this", "slide-2"), prose("$$a$$", "no-slide"))
    assert shown == [("S", "Do: this")]


def test_a_slide_has_one_paragraph_of_context_and_no_instruction_for_the_notebook():
    text = "## S\n\nOpening.\n\nOn the last figure.\n\nWe add.\n\n**Predict** it. Is it 4? Slide."
    assert deck(prose(text)) == [("S", "Opening."), ("S", "We add.Predict it. Is it 4?")]


def test_an_opening_is_the_caption_of_its_figure():
    assert deck(prose("## S\n\nTwo rings."), widget()) == [("S", "k: 1k: 2Two rings.")]


@pytest.mark.parametrize(("tags", "kept"), [((), "k: 1"), (("figure-2",), "k: 2")])
def test_an_answer_comes_in_portions_beneath_the_chosen_position(tags, kept):
    answer = " ".join(f"Sentence number {n} is here." for n in range(15))
    *_, last = made(prose("## S\n\n**Predict** it."), widget(*tags), prose(FOLD.format(answer)))
    assert re.findall(r'kept"><p>(k: \d)', last.body) == [kept]
    portions = re.findall(r'"answer fragment">(.*?)</div>', last.body)
    assert len(portions) == 2 and " ".join(portions) == answer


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
