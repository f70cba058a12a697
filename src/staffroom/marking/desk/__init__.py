"""The marking desk, a Jupyter Server extension. It loads little until its first request."""

from typing import Any


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    from staffroom.marking.desk.handlers import add_routes

    add_routes(server)
