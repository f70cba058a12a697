"""The student's objects as a check holds them."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from numbers import Number
from typing import Any, NoReturn

import numpy as np

from lowrank.checks.calls import Trial, under_way
from lowrank.checks.containers import TupleItems
from lowrank.checks.outcome import CheckFailed, StudentError
from lowrank.checks.packing import MAX_ITEMS
from lowrank.checks.requests import Call, advancing, lending, students_own

_PLAIN_NAMES = {"Items": "list", "TupleItems": "tuple", "Entries": "dict", "ndarray": "array"}


def _drained(value: Any) -> list[Any] | None:
    return list(islice(value, MAX_ITEMS + 1)) if isinstance(value, Iterable) else None


def items_of(handle: "Handle") -> list[Any] | None:
    """All that it yields, in one request, or None if it is not iterable."""
    link, kept = handle._link, vars(handle)
    if "_items" in kept:  # a generator yields them only once
        link.charge(kept["_size"])
    else:
        before = link.received
        kept.update(_items=handle._apply(_drained), _size=link.received - before)
    return handle._items if isinstance(handle._items, list) else None


def _across(probe: Callable[..., Any]) -> Callable[..., Any]:
    return lambda handle, *args: handle._apply(probe, *args)


def _arithmetic(probe: Callable[..., Any]) -> Callable[..., Any]:
    """Between handles only: an object that is shown the expected value can claim to equal it."""

    def method(handle: "Handle", other: Any) -> Any:
        scales = probe in (operator.mul, _scaled) and isinstance(other, Number)
        if not (isinstance(other, Handle) or scales):
            handle._refuse()
        return handle._apply(probe, other)

    return method


def _scaled(value: Any, factor: Any) -> Any:
    return factor * value


def _is_instance(kind: type, value: Any) -> bool:
    return isinstance(value, kind)


class Handle:
    """An object that stays with the student. What is done to the handle is done to the object."""

    _link: Any
    _name: str  # of the answer that it came from
    _terms: Call
    _classes: Sequence[str]

    def __init__(self, link: Any, name: str, terms: Call, classes: Sequence[str]) -> None:
        vars(self).update(_link=link, _name=name, _terms=terms, _classes=classes or ["object"])

    def _apply(self, probe: Callable[..., Any], *args: Any) -> Any:
        terms = self._terms._replace(args=tuple(map(lending, args)), via=probe, in_place=False)
        return self._link.call(self._name, terms)

    def _refuse(self, *_: Any) -> NoReturn:
        failure = CheckFailed(f"it gave {described(self)} where a value is wanted")
        failure.for_author = (
            "An object that is not data cannot be asked for its truth, order or equality, since it "
            "could say anything. Compare its attributes, or use `is None`."
        )
        self._link.fail(failure)
        raise failure

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name.endswith("__"):
            raise AttributeError(f"`{name}` does not go across to the student's object")
        if name == "equals":  # how pandas spells `==`
            self._refuse()
        return self._apply(getattr, name)

    def __eq__(self, other: object) -> bool:
        return other is self or self._refuse()

    def __setattr__(self, name: str, value: Any) -> None:
        self._apply(setattr, name, value)

    def __iter__(self) -> Iterator[Any]:
        return advancing(self._apply(iter).__next__)

    def __next__(self) -> Any:
        try:
            return self._apply(next)
        except StudentError as error:
            if "StopIteration" in error.classes:
                raise StopIteration from None
            raise

    def __len__(self) -> int:
        return operator.index(self._apply(len))

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        items = items_of(self)
        return self._refuse() if items is None else np.asarray(items, dtype)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return students_own, (self._name if self._terms.key is None else self._terms.key,)

    def __copy__(self, *_: Any) -> NoReturn:
        raise TypeError("the student's object cannot be copied here: make another")

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """For `isinstance`: the nearest of its classes that the check itself names."""
        return self._link.class_among(self._classes) or type(self)

    __deepcopy__ = __copy__
    __hash__ = object.__hash__
    __bool__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __float__ = __int__ = __abs__ = __rsub__ = __radd__ = __rtruediv__ = _refuse
    __getitem__, __setitem__ = _across(operator.getitem), _across(operator.setitem)
    __str__, __repr__, __neg__ = _across(str), _across(repr), _across(operator.neg)
    __add__, __sub__ = _arithmetic(operator.add), _arithmetic(operator.sub)
    __mul__, __rmul__ = _arithmetic(operator.mul), _arithmetic(_scaled)
    __truediv__, __matmul__ = _arithmetic(operator.truediv), _arithmetic(operator.matmul)


class StudentFunction(Handle):
    """A handle that can be called: a function, a method or a class. It gets copies of its data."""

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        trial, terms = under_way.get() or Trial(), self._terms
        trial.arguments = [*args, *kwargs.values()]
        call = terms._replace(
            args=tuple([lending(trial.alter_argument(value)) for value in args]),
            kwargs={key: lending(trial.alter_argument(value)) for key, value in kwargs.items()},
        )
        result = trial.alter_result(self._link.call(self._name, call))
        trial.results.append((self, call, result))
        # A probe may return a measurement, whose form must not displace the result's own.
        if terms.key is None and not (call.via and (self._name, ()) in trial.readers):
            trial.locate(result, self._name, ())
        return result

    def __instancecheck__(self, value: Any) -> bool:
        own = isinstance(value, Handle) or (
            type(value) is TupleItems and value.original is not None
        )
        return own and self._apply(_is_instance, value) is True

    def _on_terms(self, **changes: Any) -> "StudentFunction":
        terms = self._terms._replace(**changes)
        return StudentFunction(self._link, self._name, terms, self._classes)

    def banning(self, names: Sequence[str], *, beyond: int) -> "StudentFunction":
        """The same function, denied `names` on matrices whose sides both exceed `beyond`."""
        return self._on_terms(banned_when_large=names, largest_side=beyond)

    def via(self, probe: Callable[..., Any]) -> "StudentFunction":
        """The same function, called as `probe(function, *args)` beside the student's code.

        The probe must be importable there, and what it returns takes the result's place.
        """
        return self._on_terms(via=probe)


def described(result: Any) -> str:
    """What kind of thing a result is, for a message."""
    if result is None:
        return "None"
    name = result._classes[0][:40] if isinstance(result, Handle) else type(result).__name__
    name = _PLAIN_NAMES.get(name, name)
    return f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}"
