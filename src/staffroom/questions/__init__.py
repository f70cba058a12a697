"""Question templates: what `questions/<lesson>.py` imports, and what is made from them."""

from staffroom.questions.template import Choice, Number, Problem, Slip, template

__all__ = ["Choice", "Number", "Problem", "Slip", "template"]
