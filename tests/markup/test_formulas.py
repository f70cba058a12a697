from staffroom.markup.formulas import mathml


def test_the_bars_of_a_norm_do_not_stretch():
    for latex in (r"\lVert L \rVert_*", r"\lvert a \rvert^2"):
        assert mathml(latex, True).count('stretchy="false"') == 2
    assert mathml(r"\left\lVert x \right\rVert", True).count('stretchy="true"') == 2
