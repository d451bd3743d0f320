"""What the generated modules stand on: lifetimes, and arrays and text on their way to C."""

import math
import os
import sys
import weakref
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np

from . import _ffi

ffi: Any = _ffi.ffi
new: Any = ffi.new
NULL: Any = ffi.NULL
FIRST_CAPACITY = 256
T = TypeVar("T")


def load(name: str) -> Any:
    file = {"win32": f"{name}.dll", "darwin": f"lib{name}.dylib"}.get(sys.platform, f"lib{name}.so")
    try:
        return ffi.dlopen(str(Path(__file__).with_name(file)))
    except OSError as error:
        raise ImportError(str(error)) from None


class ClosedError(ValueError):
    """The object has been closed, or one that it was made for has."""


class Cells(NamedTuple):
    rows: int
    columns: int


class Handle:
    """A C object. Its dependants go before it, in whatever order Python collects their owners."""

    def __init__(self, pointer: Any, destroy: Callable[[Any], None], parents: list["Handle"]):
        self.pointer, self.destroy, self.parents = pointer, destroy, parents
        self.dependants: set[Handle] = set()
        for parent in parents:
            parent.dependants.add(self)

    def close(self) -> None:
        pointer, self.pointer = self.pointer, None
        if pointer is None:
            return
        while self.dependants:
            self.dependants.pop().close()
        self.destroy(pointer)
        for parent in self.parents:
            parent.dependants.discard(self)


class Object:
    """Freed by `close`, at the end of a `with` block, or once nothing refers to it."""

    _cells: Cells

    def _own(self, pointer: Any, destroy: Callable[[Any], None],
             kept: Sequence["Object | None"]) -> None:
        self._held: dict[object, object] = {"kept": kept}
        self._handle: Handle = Handle(pointer, destroy, [each._handle for each in kept if each])
        finalizer: Any = weakref.finalize(self, self._handle.close)
        finalizer.atexit = False  # other threads may still be in a call

    @property
    def pointer(self) -> Any:
        """The C object, as a cffi pointer."""
        pointer = self._handle.pointer
        if pointer is None:
            raise ClosedError(f"this {type(self).__name__} is closed")
        return pointer

    @property
    def closed(self) -> bool:
        return self._handle.pointer is None

    def close(self) -> None:
        """Frees it now, with all that was made for it. Closing twice is harmless."""
        self._handle.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> str:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled; use match_save")


def expect(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"expected a {kind.__name__}, not {type(value).__name__}")
    return value


def defaults(struct: str, init: Any) -> Any:
    value = new(f"{struct} *")
    init(value, ffi.sizeof(struct))
    return value


def cells_of(layout: Any) -> Cells:
    return Cells(layout.cells.rows, layout.cells.columns) if layout else Cells(0, 0)


def exactly(count: int, values: Any, name: str) -> tuple[Any, ...]:
    """Without this, cffi would take (x, z) for (x, y, 0)."""
    if len(values) != count:
        raise ValueError(f"{name} needs {count} values, not {len(values)}")
    return tuple(values)


def sequence(values: Sequence[T], name: str) -> Sequence[T]:
    if isinstance(values, str):
        raise TypeError(f"{name} needs a list, not one string")
    return values


def text(value: str | os.PathLike[str], keep: list[Any]) -> Any:
    encoded = os.fspath(value).encode(errors="surrogateescape")
    if b"\0" in encoded:
        raise ValueError(f"{value!r} holds a zero character")
    keep.append(new("char[]", encoded))
    return keep[-1]


def text_of(pointer: Any) -> str:
    return "" if pointer == NULL else str(ffi.string(pointer), "utf-8", "surrogateescape")


def sink(pieces: list[bytes]) -> Any:
    def take(_context: Any, piece: Any, length: int) -> bool:
        pieces.append(bytes_of(piece, length))
        return True

    return ffi.callback("fogline_level_sink", take)


def buffer(value: bytes | bytearray | memoryview) -> Any:
    return ffi.from_buffer(memoryview(value))


def bytes_of(pointer: Any, size: int) -> bytes:
    return bytes(ffi.buffer(pointer, size))


def given(c_type: str, values: Any, dtype: np.dtype[Any], shape: tuple[int, ...] | None,
          name: str) -> Any:
    """A C array over `values`, which is copied only if it has another type or has gaps."""
    source = np.asarray(values)
    if dtype.base == np.uint64 and source.dtype.kind == "f" and source.size:
        raise TypeError(f"{name} needs whole numbers: {source.dtype} may have rounded them")
    array = np.ascontiguousarray(source, dtype.base)
    if dtype.base.kind in "iu" and array.dtype != source.dtype and (array != source).any():
        raise ValueError(f"{name} has a value that is no {dtype.base}")
    wanted = (*(shape or source.shape[:1] or [1]), *dtype.shape)
    if source.shape != wanted and not (source.size == 0 and 0 in wanted):
        raise ValueError(f"{name} needs the shape {wanted}, not {source.shape}")
    return ffi.from_buffer(c_type, np.require(array, requirements="A"))


def room(c_type: str, *shape: int) -> Any:
    """For a negative size, the call itself gives the error."""
    return new(c_type, math.prod(max(int(side), 0) for side in shape))


def array_over(pointer: Any, dtype: np.dtype[Any], shape: tuple[int, ...]) -> Any:
    """The array keeps what `room` gave alive."""
    kind = np.recarray if dtype.names else np.ndarray
    size = math.prod(shape) * dtype.itemsize
    return kind(shape, dtype, ffi.buffer(pointer, size)) if size else kind(shape, dtype)


def copy_of(pointer: Any, dtype: np.dtype[Any], shape: tuple[int, ...]) -> Any:
    """Of an array that Fogline only lends. It is empty for NULL."""
    return array_over(pointer, dtype, shape if pointer else (0,) * len(shape)).copy()
