"""The site's copy of a notebook, whose set-up cell fetches its zip on Colab."""

import json

from lowrank.checks.cell_text import DOWNLOAD

_ASKS_FOR_THE_ZIP = '    if not glob(f"{lesson_name}*.zip"):\n'


def with_download(notebook: bytes, address: str) -> bytes:
    """Reading a submission takes these lines off, so the copy is graded as the release is."""
    document = json.loads(notebook)
    for cell in document["cells"]:
        lines = cell["source"]
        if address and cell["cell_type"] == "code" and _ASKS_FOR_THE_ZIP in lines:
            at = lines.index(_ASKS_FOR_THE_ZIP)
            lines[at:at] = DOWNLOAD.replace("ADDRESS", address).splitlines(keepends=True)
    return (json.dumps(document, indent=1, ensure_ascii=False) + "\n").encode()
