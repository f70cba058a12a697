def test_the_readme_speaks_only_of_cells_that_the_notebook_has(released_mini):
    readme = (released_mini / "release/mini/README.txt").read_text()
    assert "hand_in" not in readme and "its first cell" not in readme
    assert "!unzip -qo mini.zip" in readme
