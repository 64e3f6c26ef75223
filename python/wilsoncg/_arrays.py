"""What NumPy's arrays must be like to become fields, and how fields mix with them."""

from __future__ import annotations

import numbers
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._messages import InputError, NumericalError

if TYPE_CHECKING:
    from ._core import GaugeField, Propagator, Quark

ComplexArray = NDArray[np.complex128]
Shape = tuple[int, ...]


def checked(
    given: ArrayLike, expected: str, site_shapes: list[Shape], lattice: Sequence[int] | None = None
) -> ComplexArray:
    """Contiguous complex numbers, with one of those shapes at each site."""
    if isinstance(given, np.ma.MaskedArray) and np.any(given.mask):
        raise InputError(f"{expected}, with no masked element")
    try:
        array = np.asarray(given)
    except ValueError as error:
        raise InputError(f"{expected}: {error}") from error
    if not np.can_cast(array.dtype, np.complex128):
        raise InputError(f"{expected}, of numbers that complex128 holds, not of {array.dtype}")
    on_lattice = lattice is None or array.shape[:4] == tuple(reversed(lattice))
    if array.shape[4:] not in site_shapes or not on_lattice:
        raise InputError(f"{expected}, not {array.shape}")
    with np.errstate(all="ignore"):
        array = np.require(array, np.complex128, ["C_CONTIGUOUS", "ALIGNED"])
        # The sum is quicker to take, and is finite only if every number is.
        total = array.view(np.float64).sum()
    if not np.isfinite(total) and not np.isfinite(array).all():
        place = tuple(int(index) for index in np.argwhere(~np.isfinite(array))[0])
        raise InputError(f"{expected}, of finite numbers, but has a NaN or an infinity at {place}")
    return array


def links(given: ArrayLike) -> ComplexArray:
    return checked(given, "links must have the shape (t, z, y, x, 4, 3, 3)", [(4, 3, 3)])


def quark(given: ArrayLike, lattice: Sequence[int] | None = None, spins: int = 4) -> ComplexArray:
    expected = "a quark must have the shape (t, z, y, x, spin, colour)"
    shapes: list[Shape] = [(4, 3), (1, 3), (3,)]
    if lattice is None:
        expected += " with 4 spins or 1, and 3 colours"
    else:
        expected += f" = {(*reversed(lattice), spins, 3)}"
        shapes = shapes[:1] if spins == 4 else shapes[1:]
    array = checked(given, expected, shapes, lattice)
    return array if array.ndim == 6 else array[..., np.newaxis, :]


def propagator(given: ArrayLike) -> ComplexArray:
    expected = "a propagator must have the shape (t, z, y, x, 4, 4, 3, 3), or 1 for each 4"
    return checked(given, expected, [(4, 4, 3, 3), (1, 1, 3, 3)])


def empty(lattice: Sequence[int], site_shape: Sequence[int]) -> ComplexArray:
    return np.empty((*reversed(lattice), *site_shape), np.complex128)


def as_text(value: object) -> str:
    """Of an option, such that 1e5 is a whole number."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def array_of(
    field: GaugeField | Quark | Propagator, dtype: DTypeLike = None, copy: bool | None = None
) -> NDArray[Any]:
    if copy is False:
        raise InputError("a field's numbers can only be had as a copy")
    return np.asarray(field.numpy(), dtype)


def pickled(field: GaugeField | Quark | Propagator) -> tuple[Any, ...]:
    if not hasattr(field, "origin"):
        return unpickled, (type(field), field.numpy())
    quark = cast("Propagator", field)
    if not quark.result().converged():
        raise NumericalError("a propagator that did not converge would pass for one that did")
    return unpickled, (type(field), field.numpy(), quark.origin())


def unpickled(kind: Any, *arguments: Any) -> Any:
    return kind.from_numpy(*arguments)


def ufunc_on_quark(own: Quark, ufunc: np.ufunc, method: str, *inputs: Any, **keywords: Any) -> Any:
    """A NumPy scalar times a quark stays a quark, and on its device. All else gives an array."""
    first = inputs[0]
    if isinstance(first, np.ndarray) and first.ndim == 0:
        first = first[()]
    if ufunc is np.multiply and not keywords and isinstance(first, numbers.Complex):
        return own * complex(first)
    if any(isinstance(out, type(own)) for out in keywords.get("out", ())):
        return NotImplemented
    # Beside a staggered quark's array with no axis of spin, it must have none either.
    spinless = (*reversed(own.lattice()), 3)
    has_spin = own.spins() > 1 or all(getattr(each, "shape", ()) != spinless for each in inputs)
    spins: slice | int = slice(None) if has_spin else 0
    arrays = [x.numpy()[..., spins, :] if isinstance(x, type(own)) else x for x in inputs]
    return getattr(ufunc, method)(*arrays, **keywords)


def momentum_phases(
    lattice: Sequence[int], momentum: Sequence[float], origin: Sequence[int] = (0, 0, 0, 0)
) -> ComplexArray:
    """exp(i p (x - origin)) as an array (t, z, y, x), for three momenta in units of 2 pi / L."""
    if len(lattice) != 4 or len(momentum) != 3 or len(origin) != 4:
        raise InputError("a lattice and an origin are four numbers, and a momentum is three")
    coordinates = np.indices(tuple(reversed(lattice)))[::-1]
    turns = sum(momentum[i] * (coordinates[i] - origin[i]) / lattice[i] for i in range(3))
    return np.asarray(np.exp(2j * np.pi * turns), np.complex128)
