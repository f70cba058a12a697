"""Fill in a template. Every value is escaped unless it comes from `markup`."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from staffroom.pages.markup import code, message, prose
from staffroom.tables.spreadsheets import format_number

LOADERS = [PackageLoader("staffroom.pages"), PackageLoader("staffroom.markup")]
TEMPLATES = Environment(
    loader=ChoiceLoader(LOADERS),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters.update(code=code, message=message, prose=prose, number=format_number)


def render(template: str, **values: object) -> bytes:
    return TEMPLATES.get_template(f"{template}.html").render(values).encode(errors="replace")
