"""What is typed survives, and nothing of it acts: on our pages, and through Formgrader's parser."""

import base64
import re
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from nbconvert.filters import markdown2html_mistune, strip_files_prefix

from staffroom.grading.harmless import Sanitiser
from staffroom.markup import pictures
from staffroom.markup.formulas import mathml
from staffroom.markup.sanitise import displayed
from staffroom.pages.markup import prose

SEEDED = settings(derandomize=True, max_examples=250, deadline=None, database=None)
DOT = "data:image/png;base64,AAAA"

# None of these is plainly formatting, wherever it stands among the others.
TYPED = [
    *("a<b", "c>d", "<b>", "</div>", "<x y>", "<!--", "-->", "&lt;", "&amp;", "&#92;", "R&D"),
    *("4*4", "2*2", "S**2", "a * b", "(a)*(b)", "A*", "x_1", "y_2", "__init__", "~5", "50%"),
    *("A[i](x)", "[1]: it", "[a][b]", "![", "A \\ b", "\\{", "\\\\", "5$ ", "|x|", "= 3", "==="),
    *("+ b", "> 0", ">= 1", "7. so", "3) so", "- 4", "# 5", "src=files/x", "[a](files/b)"),
    *("é", "方差", "\ue0000\ue001", "word", '"q"', "it's", "<svg>", "<script>x</script>"),
]
ACTIVE = [
    *("<script>x()</script>", "<img src=x onerror=x()>", '<svg onload="x()"><rect/></svg>'),
    *("[a](javascript:x())", "[a]: javascript:x()", "[a]", "<javascript:x()>", "<iframe src=x>"),
    *("![a](http://127.0.0.1/x)", f'![" onerror="x()]({DOT})', f"<img src={DOT} onload=x()>"),
    *(
        "\\href{javascript:x()}{a}",
        "\\require{x}",
        "\\def\\a{\\a}",
        "\\text{<img src=x>}",
        "\\style",
    ),
    *("\\text{</math><style>}", "&#92;href", "```mermaid", "```", "`", "$", "$$", "\\(", "\\)"),
    *("\\begin{align}", "\\end{align}", "</div>", "<div class=tex2jax_process>", "**", "*", "a"),
    *('<p style="position:fixed;background:url(x)">', "<style>*{}</style>", "<form>", "| a |\n|-|"),
    *('http://a.test/"onclick="x()', '<a href="data:text/html,x">', "<math>", "<mtext>", "<!--"),
]


def texts(parts, gaps):
    pairs = st.tuples(st.sampled_from(parts), st.sampled_from(gaps))
    return st.lists(pairs.map("".join), min_size=1, max_size=10).map("".join)


def in_formgrader(source):
    return strip_files_prefix(markdown2html_mistune(source))


def everywhere(text):
    source, _ = Sanitiser({}, "").markdown(text, {})
    return [BeautifulSoup(html, "html.parser") for html in (prose(text), in_formgrader(source))]


def assert_harmless(soup):
    assert not soup.select("script, style, iframe, svg, form, object, embed, link, meta, base")
    assert not soup.select(".mermaid, .tex2jax_process, [id]")
    for tag in soup.find_all():
        assert not [name for name in tag.attrs if name.startswith("on")]
        assert tag.get("src", DOT).startswith("data:image/")
        assert tag.get("href", "http:").startswith(("http:", "https:", "mailto:"))
        assert not re.search("url|position", tag.get("style", ""))


def assert_hidden_from_mathjax(soup):
    for text in soup.find_all(string=re.compile(r"[$\\]")):
        assert text.find_parent(class_="tex2jax_ignore")


@SEEDED
@given(texts(TYPED, [" ", " ", "\n", "\n\n"]))
def test_every_typed_character_is_shown_in_order(text):
    for soup in everywhere(text):
        assert "".join(soup.get_text().split()) == "".join(text.split())


@SEEDED
@given(
    st.text(st.characters(codec="utf-8", exclude_categories=["Cc"]) | st.sampled_from("\n*_|#>-"))
)
def test_no_letter_of_any_text_is_lost(text):
    for soup in everywhere(text.replace("$", "").replace("\\", "")):
        assert re.findall(r"[^\W_]", soup.get_text()) == re.findall(r"[^\W_]", text)


@SEEDED
@given(texts(ACTIVE, ["", " ", "\n", "\n\n"]))
def test_nothing_active_survives(text):
    page, formgrader = everywhere(text)
    outputs = [
        Sanitiser({}, "")
        .output({"data": {kind: text, "text/plain": ""}})["data"]
        .get("text/html", "")
        for kind in ("text/html", "text/markdown", "text/latex")
    ]
    assert_harmless(page)
    for soup in (formgrader, *(BeautifulSoup(html, "html.parser") for html in outputs)):
        assert_harmless(soup)
        assert_hidden_from_mathjax(soup)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("**So:** it is *not* so", "<strong>So:</strong> it is <em>not</em> so"),
        ("**with $x$ and `a*b`**", "<code>a*b</code></strong>"),
        ("- one\n- two", "<li>two</li>"),
        ("## Part", "<h2>Part</h2>"),
        ("> quoted", "<blockquote>"),
        (r"\(x^2\) and \[y\]", "<msup>"),
        ("from $5 to $6", "from $5 to $6"),
        ("$50% of x$", "<mi>x</mi>"),
        (r"$\text{a<b holds}$", "holds"),
        ("see [this](https://a.test/x_y?a=1&b=2).", 'href="https://a.test/x_y?a=1&amp;b=2"'),
        ("| a |\n| - |\n| 1 | surplus |", "surplus"),
        ("```some words\nx\n```", "some words"),
        ("```python\n1. *a* $x$ \\* http://a.test\n```", "1. *a* $x$ \\* http://a.test"),
        ("    print('*a* $x$ ![](w.png)')", "print('*a* $x$ ![](w.png)')"),
    ],
)
def test_formatting(text, expected):
    for soup in everywhere(text):
        assert expected in str(soup)


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{1}{n-1} X^\top X \in \mathbb{R}^{p \times p}, \quad \|v\|_2 = 1",
        r"\left[\begin{array}{cc} 1 & -2 \\ 3 & 4 \end{array}\right] a*b \; a<b",
        r"\operatorname{tr}(\mathbf{C}) = \sum_{i=1}^{k} \sigma_i^2 \text{ if } x' > 0.5",
    ],
)
def test_ordinary_formulas_are_typeset(latex):
    assert mathml(latex, False).startswith("<math")


@pytest.mark.parametrize(
    "latex",
    [
        *(r"\cancel{x}", r"\xcancel{x}", r"\cancelto{0}{x}", r"\unknown x", r"a \\ b"),
        *(r"a \not\perp b", r"\color{red}{x}", r"\begin{array}{c|c} 1 & 2 \end{array}"),
    ],
)
def test_a_formula_that_a_browser_would_change_shows_as_its_source(latex):
    assert "<code>" in prose(f"${latex}$") and mathml(latex, False) is None


def test_boxes_tags_and_arg_are_set_as_meant():
    assert 'notation="line"' in mathml(r"\overline{xy}", False)
    assert "≠" in mathml(r"a \not= b", False)
    shown = mathml(r"\boxed{x} = \arg\min_y f \tag{2}", True).partition(">")[2]
    assert '<menclose notation="box">' in shown and ">arg<" in shown and "\\" not in shown
    assert re.search(r'<mspace width="2em">(</mspace>)?<mtext>\(2\)', shown)


def test_a_drawing_keeps_its_shapes_and_loses_the_rest():
    drawing = b"""<?xml version="1.0"?><svg viewBox="0 0 9 9" onload="x()"><script>x()</script>
        <style>@import "x"; a > b {fill: url(http://a.test)}</style><path id="p" d="M0 0"/>
        <use xlink:href="#p"/><image href="http://a.test/x"/><a href="javascript:x()">
        <text>a&#160;&lt; b</text></a><foreignObject><iframe/></foreignObject></svg>"""
    clean = base64.b64decode(pictures.embed(pictures.SVG, drawing).partition(",")[2])
    root = ElementTree.fromstring(clean)
    tags = [element.tag.partition("}")[2] for element in root.iter()]
    assert tags == ["svg", "style", "path", "use", "image", "text"]
    assert root.get("viewBox") and b'xlink:href="#p"' in clean
    assert not re.search(rb"x\(\)|@import|url\(|a\.test/x", clean)


def test_limits(monkeypatch):
    assert displayed("<b>" * 600 + "deep", pictures.embed_address) == ""
    long = prose("word " * 5000 + "![](w.png)", {"w.png": DOT})
    assert long.count("word") == 5000 and DOT in long
    monkeypatch.setattr(pictures, "MAX_EMBEDDED", 2 * len(DOT))
    repeated = prose("![](w.png) " * 3, {"w.png": DOT})
    assert repeated.count(DOT) == 2 and "too large" in repeated
