"""An immutable sequence that grows without being copied, for what a state gathers over a whole game."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar, overload

T = TypeVar("T")


class Chain(Sequence[T]):
    """A persistent linked list: `plus` takes constant time, and shares every earlier item.

    Reading forward or by index takes linear time. `reversed` starts at once.
    """

    __slots__ = ("_last", "_length")

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._last: tuple[Any, T] | None = None  # (the link before, an item)
        self._length = 0
        for item in items:
            self._last, self._length = (self._last, item), self._length + 1

    def plus(self, item: T) -> "Chain[T]":
        longer: Chain[T] = Chain()
        longer._last, longer._length = (self._last, item), self._length + 1
        return longer

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[T]:
        link = self._last
        while link:
            link, item = link
            yield item

    def __iter__(self) -> Iterator[T]:
        return reversed(list(reversed(self)))

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...

    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        return tuple(self)[index]

    # These go by the items, since following thousands of links would overflow the stack.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chain) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Chain, (tuple(self),)

    def __repr__(self) -> str:
        return f"Chain({list(self)})"
