"""Write a notebook: a release, a worked solution, a graded copy or a simulated submission."""

import json
from collections.abc import Iterable
from typing import Any

from staffroom.model.master import Cell

Node = dict[str, Any]


def cell_node(
    cell_id: str,
    kind: str,
    source: str,
    metadata: dict[str, Any],
    attachments: dict[str, Any] | None = None,
    outputs: Iterable[Node] = (),
) -> Node:
    node: Node = {"id": cell_id, "cell_type": kind, "metadata": metadata, "source": source}
    if kind == "code":
        return node | {"execution_count": None, "outputs": list(outputs)}
    return node | {"attachments": attachments} if attachments else node


def with_text(cell: Cell, text: str) -> Node:
    return cell_node(cell.id, cell.type, text, cell.metadata, cell.attachments)


def document(cells: Iterable[Node], metadata: dict[str, Any]) -> Node:
    return {"cells": list(cells), "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}


def to_bytes(notebook: Node, *, for_git: bool = False) -> bytes:
    """`for_git` lays it out line by line as Jupyter does, which is many times slower."""
    if for_git:
        import nbformat

        return (nbformat.v4.writes(nbformat.from_dict(notebook)) + "\n").encode()
    return json.dumps(notebook, ensure_ascii=False).encode(errors="replace")
