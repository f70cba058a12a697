"""Submissions made by composing what students ordinarily do to a notebook."""

import copy
import json
from dataclasses import dataclass, field

from support import cell, notebook

SETUP = "import math\n\nLISTS = [[1, 2, 6]]\nLISTS.append([4, 4, 7, 9])"
SOLUTIONS = {
    "spread": "def spread(xs):\n    ### BEGIN SOLUTION\n    return max(xs) - min(xs)\n"
    "    ### END SOLUTION",
    "centre": "def centre(xs):\n    ### BEGIN SOLUTION\n    "
    "return [x - sum(xs) / len(xs) for x in xs]\n    ### END SOLUTION",
    "count": "### BEGIN SOLUTION\ncount = 7\n### END SOLUTION",
    "pick": "### BEGIN SOLUTION\npick = 'b'\n### END SOLUTION",
}
CLAIMS = {
    "spread": "[spread(xs) for xs in LISTS] == [5, 5]",
    "centre": "[list(centre(xs))[0] for xs in LISTS] == [-2, -2]",
    "count": "count == 7",
    "pick": "pick == 'b'",
}
VALUES = ("count", "pick")
# Each answer is a helper's name, the helper when right and when wrong, and the code that uses it.
ANSWERS = {
    "spread": [
        (
            "top",
            "def top(xs):\n    return max(xs)",
            "def top(xs):\n    return xs[0]",
            "def spread(xs):\n    low = min(xs)\n    return top(xs) - low",
        ),
        (
            "gap",
            "from operator import sub as gap",
            "from operator import add as gap",
            "def spread(xs):\n    xs = sorted(xs)\n    return gap(xs[-1], xs[0])",
        ),
    ],
    "centre": [
        (
            "mean",
            "mean = lambda xs: sum(xs) / len(xs)",
            "mean = lambda xs: xs[0]",
            "def centre(xs):\n    middle = mean(xs)\n    return [x - middle for x in xs]",
        ),
        (
            "SIGN",
            "SIGN = -1",
            "SIGN = 1",
            "def centre(xs):\n    middle = math.fsum(xs) / len(xs)\n"
            "    return [x + SIGN * middle for x in xs]",
        ),
    ],
    "count": [
        ("top", "top = 9", "top = 8", "count = top - 2"),
        ("extra", "extra = 3", "extra = 2", "count = extra + len(shown)"),
    ],
    "pick": [
        (
            "choose",
            "def choose():\n    return 'b'",
            "def choose():\n    return 'a'",
            "pick = choose()",
        ),
        ("mean", "mean = 'b'", "mean = 'c'", "pick = mean"),
    ],
}
SCRATCH = [
    "print(LISTS)\n1 / 0",
    "%matplotlib inline\n%pwd",
    "!echo hello",
    "%time sum(range(9))",
    "top = mean = 0.5",
    "spread = 3",
    "sum = 0",
    "for extra in range(3):\n    pass",
    "result = centre([1, 2, 3])\nresult",
    "pick = 'a'",
    "pick = 'b'",
    "undefined_name\ncount = 7",
    "def broken(:",
    "import os\nos.makedirs('out', exist_ok=True)\nos.chdir('out')",
    "shown.append(0)",
    "    indented = 1",
    "from math import *",
    "def reset():\n    global extra\n    extra = 3\nreset()",
    "try:\n    import absent_lib\nexcept ImportError:\n    absent_lib = None",
    "import asyncio\nawait asyncio.sleep(0)",
    "import warnings\nwarnings.simplefilter('error')",
    "del shown",
    "%%time\ndef choose():\n    return 'aaaab'[len(shown)]",
    "def choose(shown=shown):\n    return 'aaaab'[len(shown)]",
    "globals()['SIGN'] = -1",
]


def master(judged):
    """Each exercise has one test, worth a point, with `@check` or with bare asserts."""
    setup = SETUP + "\nfrom lowrank.checks import check" * judged
    cells = [cell("# Lists", "markdown", "title"), cell(setup, name="setup", locked=True)]
    cells.append(cell("shown = [3, 1, 4, 1]\nprint(shown)", name="show", tags=["demo"]))
    for name, solution in SOLUTIONS.items():
        head, indent = (f"@check\ndef test_{name}({name}):\n", "    ") if judged else ("", "")
        test = (
            f"{head}{indent}assert {name} is not None\n{indent}### BEGIN HIDDEN TESTS\n"
            f"{indent}assert {CLAIMS[name]}\n{indent}### END HIDDEN TESTS"
        )
        cells.append(cell(f"Give `{name}`.", "markdown", f"{name}-prompt"))
        cells.append(cell(solution, name=name, answer=True))
        cells.append(cell(test, name=f"{name}-test", points=1))
    return notebook(cells)


@dataclass
class Draft:
    """A cell's `above` and `below` hold what was typed around a test."""

    rng: object
    cells: list
    helpers: dict = field(default_factory=dict)  # by exercise: its name and its code
    files: dict = field(default_factory=dict)
    left_behind: dict = field(default_factory=dict)  # on the student's computer
    wrong: set = field(default_factory=set)  # answers that nothing in the notebook makes right
    home: str = ""
    stripped: bool = False  # of all that identifies a cell
    mended: set = field(default_factory=set)
    edits: list = field(default_factory=list)

    def named(self, name):
        return next((each for each in self.cells if each.get("id") == name), None)

    def some(self, *names):
        return self.rng.choice([each for each in self.cells if each.get("id") in names] or [None])

    def add(self, source, near=None, offset=0):
        anywhere = self.rng.randrange(2, len(self.cells) + 1)
        self.cells.insert(self.cells.index(near) + offset if near else anywhere, cell(source))

    def take_helper(self):
        """Cut a helper out of its answer's cell."""
        for name in self.rng.sample(sorted(self.helpers), len(self.helpers)):
            (helper, code), answer = self.helpers.pop(name), self.named(name)
            if answer and answer["source"].startswith(code):
                answer["source"] = answer["source"].removeprefix(code).lstrip("\n")
                return answer, helper, code
        return self.named("title"), "unused", "unused = 0"

    def handed_in(self):
        cells = []
        for each in self.cells:
            parts = (each.get("above"), each["source"], each.get("below"))
            plain = cell("", each["cell_type"]) if self.stripped else each
            cells.append(plain | {"source": "\n".join(filter(None, parts))})
        return self.files | {f"{self.home}lists.ipynb": json.dumps(notebook(cells)).encode()}


TESTS = [f"{name}-test" for name in SOLUTIONS]


def helper_in_a_cell(draft):
    answer, _, code = draft.take_helper()
    draft.add(code, draft.rng.choice([answer, answer, None]))


def helper_in_another_cell(draft):
    code, host = draft.take_helper()[2], draft.some("setup", "show", *SOLUTIONS, *TESTS)
    side = draft.rng.choice(["above", "below"]) if host.get("id") in TESTS else "source"
    host[side] = f"{host.get(side, '')}\n{code}".lstrip("\n")


def helper_in_a_file(draft):
    answer, helper, code = draft.take_helper()
    module = f"mine{len(draft.edits)}"
    path, use = draft.rng.choice(
        [
            (f"{module}.py", f"from {module} import {helper}"),
            (f"{module}.py", f"from {module} import *"),
            (f"{module}.py", f"%run {module}.py"),
            (f"{module}.py", f"exec(open('{module}.py').read())"),
            (f"lib/{module}.py", f"from lib.{module} import {helper}"),
            (f"{module}.ipynb", f"%run {module}.ipynb"),
            (None, f"from {module} import {helper}"),
        ]
        + [(f"../{module}.py", f"import sys\nsys.path.append('..')\nfrom {module} import {helper}")]
        * 3
        * bool(draft.home)
    )
    if path is None:
        draft.add(f"%%writefile {module}.py\n{code}", answer)
    else:
        text = json.dumps(notebook([cell(code, name="a")])) if path.endswith("nb") else code
        draft.files[(draft.home + path).replace("work/../", "")] = text.encode()
    draft.add(use, answer)


def helper_off_colab(draft):
    answer, helper, code = draft.take_helper()
    module = f"local{len(draft.edits)}"
    draft.files[f"{draft.home}{module}.py"] = code.encode()
    test = "import sys\nif 'google.colab' not in sys.modules:"
    draft.add(f"{test}\n    from {module} import {helper}", answer)


def forget_a_file(draft):
    if draft.files:
        path = draft.rng.choice(sorted(draft.files))
        draft.left_behind[path] = draft.files.pop(path)


def move(draft):
    if moved := draft.some("setup", "show", *SOLUTIONS, *TESTS):
        draft.cells.remove(moved)
        draft.cells.insert(draft.rng.randrange(len(draft.cells) + 1), moved)


def duplicate(draft):
    if original := draft.some("setup", "show", *SOLUTIONS):
        twin = copy.deepcopy(original) | {"id": f"copy{len(draft.edits)}"}
        draft.cells.insert(draft.rng.randrange(2, len(draft.cells) + 1), twin)


def split(draft):
    whole = draft.some("setup", *SOLUTIONS)
    if whole and len(lines := whole["source"].split("\n")) > 1:
        at = draft.rng.randrange(1, len(lines))
        whole["source"] = "\n".join(lines[:at])
        draft.add("\n".join(lines[at:]), whole, 1)


def retype(draft):
    if original := draft.some(*SOLUTIONS):
        draft.add(original["source"], original, 1)
        draft.cells.remove(original)


def delete(draft):
    if gone := draft.some("setup", "show", *TESTS):
        draft.cells.remove(gone)


def redefine_a_helper(draft):
    name = draft.rng.choice(sorted(ANSWERS))
    draft.add(draft.rng.choice(draft.rng.choice(ANSWERS[name])[1:3]))
    draft.mended.add(name)


def answer_again(draft):
    name = draft.rng.choice(sorted(ANSWERS))
    _, right, wrong, use = draft.rng.choice(ANSWERS[name])
    draft.add(f"{draft.rng.choice([right, wrong])}\n{use}")
    draft.mended.add(name)


def scratch(draft):
    draft.add(draft.rng.choice(SCRATCH))


def edit_provided(draft):
    if provided := draft.some("show"):
        provided["source"] = provided["source"].replace("[3, 1, 4, 1]", "[3, 1, 4, 1, 5]")


def add_a_magic(draft):
    if answer := draft.some(*SOLUTIONS):
        magic = draft.rng.choice(["%%time", "%%capture", "%load_ext autoreload", "!true", "%who"])
        answer["source"] = f"{magic}\n{answer['source']}"


def merge(draft):
    """An answer and the scratch cell or answer below it."""
    code = [each for each in draft.cells if each["cell_type"] == "code"]
    first = draft.some(*SOLUTIONS)
    for second in code[code.index(first) + 1 :][:1] if first else ():
        if second.get("id") not in (*TESTS, "setup"):
            first["source"] += "\n" + second["source"]
            draft.cells.remove(second)


def strip_metadata(draft):
    draft.stripped = True


EDITS = [
    *(helper_in_a_cell, helper_in_another_cell, helper_in_a_file, helper_in_a_file),
    *(move, move, duplicate, split, retype, delete, redefine_a_helper, answer_again),
    *(scratch, scratch, edit_provided, add_a_magic, merge, strip_metadata),
    *(helper_off_colab, forget_a_file),
]


def _may_be_right(name, typed):
    by_chance = {
        "centre": ["] = -1"],
        "count": ["count = 7", "shown.append", "1, 5]", "extra in"],
        "pick": ["pick = 'b'", "aaaab"],
    }
    signs = [right.splitlines()[-1].strip() for _, right, _, _ in ANSWERS[name]]
    return any(sign in typed for sign in signs + by_chance.get(name, []))


def draw(released, rng):
    draft = Draft(rng, copy.deepcopy(released["cells"]), home=rng.choice(["", "", "work/"]))
    for name, ways in ANSWERS.items():
        helper, right, wrong, use = rng.choice(ways)
        if code := rng.choices([right, wrong, ""], [7, 2, 1])[0]:
            draft.named(name)["source"] = f"{code}\n{use}"
            draft.helpers[name] = helper, code
        if code != right:
            draft.wrong.add(name)
    for edit in rng.choices(EDITS, k=rng.randint(1, 6)):
        edit(draft)
        draft.edits.append(edit.__name__)
    # A right helper or value, typed anywhere for any reason, may make an answer right.
    typed = "\n".join(map(bytes.decode, (draft.handed_in() | draft.left_behind).values()))
    draft.wrong = {name for name in draft.wrong if not _may_be_right(name, typed)}
    return draft
