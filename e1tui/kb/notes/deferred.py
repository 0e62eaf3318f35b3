"""Sequences that are worked out when they are first read, also after a trip through the index."""

from __future__ import annotations

import pickle
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar, overload

T = TypeVar("T")


class Packed:
    """A value that stays bytes when it is unpickled, until it is needed."""

    __slots__ = ("_pickled", "_value")

    def __init__(self, value: object, pickled: bytes = b"") -> None:
        self._value, self._pickled = value, pickled

    def __reduce__(self) -> tuple[object, ...]:
        self._pickled = self._pickled or pickle.dumps(self._value)
        return Packed, (None, self._pickled)

    def unpacked(self) -> object:
        if self._value is None:
            self._value = pickle.loads(self._pickled)
        return self._value


class Deferred(Sequence[T]):
    """The tuple in an attribute of a packed value. It compares and prints as that tuple."""

    __slots__ = ("_attribute", "_packed")

    def __init__(self, packed: Packed, attribute: str) -> None:
        self._packed, self._attribute = packed, attribute

    def __reduce__(self) -> tuple[object, ...]:
        return Deferred, (self._packed, self._attribute)

    @property
    def _values(self) -> tuple[T, ...]:
        values: tuple[T, ...] = getattr(self._packed.unpacked(), self._attribute)
        return values

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: Any) -> Any:
        return self._values[index]

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[T]:
        return iter(self._values)

    def __eq__(self, other: object) -> bool:
        return self._values == other

    def __hash__(self) -> int:
        return hash(self._values)

    def __repr__(self) -> str:
        return repr(self._values)
