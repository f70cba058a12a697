"""An nbgrader_config.py for students' accounts: handing in leaves lowrank/ and its data behind.

It needs only nbgrader. Students must not have staffroom installed, since that holds the solutions.
"""

from typing import Any

from nbgrader.exchange.default import ExchangeCollect, ExchangeSubmit


class WithoutLowrank:
    """`CourseDirectory.ignore` will not do: fetching obeys it too, and students need the folder."""

    def do_copy(self: Any, *arguments: Any, **options: Any) -> None:
        usual = self.coursedir.ignore
        self.coursedir.ignore = [*usual, "lowrank"]
        try:
            super().do_copy(*arguments, **options)  # type: ignore[misc]
        finally:
            self.coursedir.ignore = usual


class Submit(WithoutLowrank, ExchangeSubmit):
    pass


class Collect(WithoutLowrank, ExchangeCollect):
    pass


c = get_config()  # type: ignore[name-defined]  # noqa: F821
c.ExchangeFactory.submit = Submit
c.ExchangeFactory.collect = Collect
