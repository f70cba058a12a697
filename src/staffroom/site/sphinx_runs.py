"""Sphinx, from files to files. Each run starts afresh, so nothing withdrawn can linger."""

import io
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from staffroom.course.files import read_tree, write_tree
from staffroom.model.digests import Files
from staffroom.model.errors import StaffroomError

_HERE = Path(__file__).parent
_FORMULAS = _HERE.parent / "markup" / "templates" / "formulas.css"
_MODULES = ("sphinx", "myst_nb", "sphinx_book_theme", "sphinx_revealjs")
_COMMON = {"html_copy_source": False, "html_use_index": False, "html_show_copyright": False}
_BOOK = {
    "extensions": ["myst_nb"],
    "nb_execution_mode": "off",
    "nb_code_prompt_show": "Show the code",
    "nb_code_prompt_hide": "Hide the code",
    "html_theme": "sphinx_book_theme",
    "html_static_path": [str(_FORMULAS), str(_HERE / "static" / "book")],
    "html_css_files": ["formulas.css", "book.css"],
    "html_js_files": ["book.js"],
    "html_context": {"default_mode": "auto"},
    "html_theme_options": {
        "home_page_in_toc": True,
        "use_download_button": False,
        "use_fullscreen_button": False,
        "footer_content_items": [],
        "navbar_persistent": [],
        "pygments_light_style": "a11y-high-contrast-light",
        "pygments_dark_style": "a11y-high-contrast-dark",
    },
}
_DECKS = {
    "extensions": ["myst_nb", "sphinx_revealjs"],
    "revealjs_html_theme": "revealjs-simple",
    "revealjs_static_path": [str(_FORMULAS), str(_HERE / "static" / "deck")],
    "revealjs_style_theme": "deck.css",
    "revealjs_css_files": ["formulas.css"],
    "revealjs_script_files": ["deck.js"],
    "revealjs_script_conf": {
        "width": 1280,
        "height": 720,
        "center": False,
        "controlsTutorial": False,
        "margin": 0.06,
        "hash": True,
        "navigationMode": "linear",
        "slideNumber": "c/t",
        "transition": "none",
        "pdfSeparateFragments": False,
    },
}
_USED_BY_DECKS = ("formulas.css", "deck.", "mystnb.", "reveal.css", "reveal.js", "LICENSE")


def require_installed() -> None:
    if not all(map(find_spec, _MODULES)):
        raise StaffroomError(
            "The site needs Sphinx. Install staffroom as you did before, with `[site]` after its "
            "folder or file: for example, `python -m pip install '.[site]'`."
        )


def book(sources: Files, title: str) -> dict[str, bytes]:
    built = _run("html", sources, _BOOK | {"project": title, "html_title": title})
    unused = (".map", ".po", ".mo", ".buildinfo", ".inv", "webpack-macros.html")
    return {name: content for name, content in built.items() if not name.endswith(unused)}


def decks(sources: Files) -> dict[str, bytes]:
    """Only the decks, and what they load: reveal.js's own themes would fetch fonts."""
    root = Path(next(iter(sources))).stem
    built = _run("revealjs", sources, _DECKS | {"root_doc": root})
    pages = {f"{Path(name).stem}.html" for name in sources}
    return {
        name: content
        for name, content in built.items()
        if name in pages
        or (Path(name).name.startswith(_USED_BY_DECKS) and not name.endswith(".map"))
    }


def _run(builder: str, sources: Files, settings: dict[str, Any]) -> dict[str, bytes]:
    from sphinx.application import Sphinx
    from sphinx.util.docutils import docutils_namespace, patch_docutils

    with tempfile.TemporaryDirectory() as folder, patch_docutils(), docutils_namespace():
        source, built, trees = (Path(folder, part) for part in ("source", "built", "trees"))
        conf = "".join(f"{name} = {value!r}\n" for name, value in (_COMMON | settings).items())
        write_tree(source, {**sources, "conf.py": conf.encode()})
        Sphinx(source, source, built, trees, builder, status=None, warning=io.StringIO()).build()
        return read_tree(built)
