"""The part of `lowrank` that a release carries: what its notebooks import, and no more."""

from pathlib import Path

import lowrank
from staffroom import pycode
from staffroom.files import Files, read_tree
from staffroom.master import Master


def lowrank_files(master: Master, side_files: Files) -> dict[str, bytes]:
    """Each imported module, with the data files that share its stem."""
    package = Path(lowrank.__file__).parent
    available = {f"lowrank/{name}": content for name, content in read_tree(package).items()}
    code = [c.released for notebook in master.notebooks for c in notebook.cells if c.type == "code"]
    code += [
        text.decode(errors="ignore") for name, text in side_files.items() if name.endswith(".py")
    ]
    shipped: dict[str, bytes] = {}
    while code:
        for module in pycode.imported_modules(code.pop()):
            parts = module.split(".")
            stems = {"/".join(parts[:length]) for length in range(1, len(parts) + 1)}
            stems |= {f"{stem}/__init__" for stem in stems}
            for name, content in available.items():
                if name.partition(".")[0] in stems and name not in shipped:
                    shipped[name] = content
                    if name.endswith(".py"):
                        code.append(content.decode())
    return dict(sorted(shipped.items()))
