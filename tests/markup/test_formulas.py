from staffroom.markup.formulas import mathml


def test_the_bars_of_a_norm_do_not_stretch():
    for latex in (r"\lVert L \rVert_*", r"\lvert a \rvert^2"):
        assert mathml(latex, True).count('stretchy="false"') == 2
    assert mathml(r"\left\lVert x \right\rVert", True).count('stretchy="true"') == 2


def test_a_functions_name_is_set_apart_and_a_bar_is_not():
    assert mathml(r"\ln 1 + \sin\theta", False).count("<mspace") == 2
    assert "<mspace" not in mathml(r"\cos(x) + \log_2 x + \sinh(x) + \exp\left(x\right)", False)
    assert mathml("1 + |x|", False).count('lspace="0" rspace="0"') == 2
