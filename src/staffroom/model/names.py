"""People's names, compared as different systems spell them, and the kinds of their ids."""

import re
import unicodedata

FIRM_KINDS = ("id", "login", "number", "email", "former")  # one person's, under any heading
LISTED = "listed"  # not an id: it records that a roster or the TA has vouched for the student
_UNACCENTED = str.maketrans({"ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "đ": "d", "Đ": "D", "ß": "ss"})


def is_pseudonym(kind: str) -> bool:
    """Whether ids of this kind are numbers that an LMS makes up for one assignment."""
    return kind.startswith("moodle/")


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return re.sub("[\u0300-\u036f'\u2019]", "", letters).translate(_UNACCENTED)


def spellings(name: str) -> set[str]:
    """The name's letters, starting from each of its words: two names agree if these overlap."""
    words = re.sub(r"[,_\s]+", " ", unaccented(name).casefold()).replace("-", " ").split()
    words = ["".join(c for c in word if unicodedata.category(c)[0] in "LMN") for word in words]
    return {"".join(words[start:] + words[:start]) for start in range(len(words))} - {""}
