"""Explicit vectors for Numba: LLVM's vector instructions behind Python's operators.

A function marked `@vectorized` runs once, at compile time, and what it does to its `Value` and `Memory`
arguments becomes inline machine code. Its Python loops therefore unroll; `Code.loop` makes a real one.

Vectors have eight lanes on every processor, and nothing is reordered or fused unless written so.
That is why a seed gives the same bits with SSE2, AVX2, AVX-512 and NEON.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 8
_FLOAT, _INT, _INDEX = ir.FloatType(), ir.IntType(32), ir.IntType(64)


@dataclass(frozen=True)
class Value:
    """A number or a vector. In arithmetic with a vector, a number stands for itself in every lane."""

    builder: Any
    raw: Any

    def __add__(self, other: "Value | float") -> "Value":
        return self._apply("fadd" if self._is_float else "add", other)

    def __sub__(self, other: "Value | float") -> "Value":
        return self._apply("fsub" if self._is_float else "sub", other)

    def __mul__(self, other: "Value | float") -> "Value":
        return self._apply("fmul" if self._is_float else "mul", other)

    def __truediv__(self, other: "Value | float") -> "Value":
        return self._apply("fdiv" if self._is_float else "udiv", other)

    def __and__(self, other: "Value | int") -> "Value":
        return self._apply("and_", other)

    def __xor__(self, other: "Value | int") -> "Value":
        return self._apply("xor", other)

    def __lshift__(self, bits: "Value | int") -> "Value":
        return self._apply("shl", bits)

    def __rshift__(self, bits: int) -> "Value":
        return self._apply("lshr", bits)

    def __lt__(self, other: "Value | float") -> "Value":
        compare = self.builder.fcmp_ordered if self._is_float else self.builder.icmp_signed
        return self._new(compare("<", self.raw, self._match(other)))

    def equals(self, other: "Value | int") -> "Value":
        return self._new(self.builder.icmp_signed("==", self.raw, self._match(other)))

    def times_plus(self, factor: "Value", addend: "Value") -> "Value":
        """self × factor + addend, rounded once."""
        operands = [self.raw, self._match(factor), self._match(addend)]
        return self._new(_call(self.builder, f"llvm.fma.v{LANES}f32", self.raw.type, operands))

    def shuffle(self, lanes: Sequence[int], other: "Value | float" = 0) -> "Value":
        """Lanes 0 to 7 are this vector's, and 8 to 15 the other's."""
        order = ir.VectorType(_INT, len(lanes))(list(lanes))
        return self._new(self.builder.shuffle_vector(self.raw, self._match(other), order))

    def lane(self, index: "Value | int") -> "Value":
        raw = index.raw if isinstance(index, Value) else _INT(index)
        return self._new(self.builder.extract_element(self.raw, raw))

    def lanes(self) -> list["Value"]:
        return [self.lane(index) for index in range(LANES)]

    def at_least(self, floor: "Value | float") -> "Value":
        return self._new(self.builder.select((self < floor).raw, self._match(floor), self.raw))

    def as_float(self) -> "Value":
        return (
            self
            if self._is_float
            else self._new(self.builder.sitofp(self.as_int().raw, self._shaped(_FLOAT)))
        )

    def as_int(self) -> "Value":
        """To 32 bits: a condition becomes 0 or 1, and a wider integer loses its high bits."""
        is_wider = getattr(self.raw.type, "width", 0) > _INT.width
        return self._new(
            (self.builder.trunc if is_wider else self.builder.zext)(self.raw, self._shaped(_INT))
        )

    def as_bits(self) -> "Value":
        """The same 32 bits, as an integer if they were a float and the other way round."""
        return self._new(self.builder.bitcast(self.raw, self._shaped(_INT if self._is_float else _FLOAT)))

    def as_index(self) -> "Value":
        return self._new(self.builder.zext(self.raw, _INDEX))

    @property
    def _is_float(self) -> bool:
        return getattr(self.raw.type, "element", self.raw.type) == _FLOAT

    def _shaped(self, element: Any) -> Any:
        return ir.VectorType(element, LANES) if isinstance(self.raw.type, ir.VectorType) else element

    def _new(self, raw: Any) -> "Value":
        return Value(self.builder, raw)

    def _apply(self, instruction: str, other: "Value | float") -> "Value":
        return self._new(getattr(self.builder, instruction)(self.raw, self._match(other)))

    def _match(self, other: "Value | float") -> Any:
        if not isinstance(other, Value):
            return self.raw.type(other)
        if other.raw.type == self.raw.type:
            return other.raw
        first = self.builder.insert_element(self.raw.type(None), other.raw, _INT(0))
        return self._new(first).shuffle([0] * LANES).raw


@dataclass(frozen=True)
class Memory:
    """A place in a contiguous array. `memory + n` is the place n elements on."""

    builder: Any
    pointer: Any

    def __add__(self, offset: Value | int) -> "Memory":
        index = offset.as_index().raw if isinstance(offset, Value) else _INDEX(offset)
        return Memory(self.builder, self.builder.gep(self.pointer, [index]))

    def __getitem__(self, offset: Value | int) -> Value:
        return Value(self.builder, self.builder.load((self + offset).pointer))

    def __setitem__(self, offset: Value | int, value: Value) -> None:
        """Store a number, or a vector from that element on."""
        if isinstance(value.raw.type, ir.IntType):
            value = Value(self.builder, self.builder.trunc(value.raw, self.pointer.type.pointee))
        target = self.builder.bitcast((self + offset).pointer, value.raw.type.as_pointer())
        self.builder.store(value.raw, target, align=1)

    def vector(self, offset: Value | int = 0) -> Value:
        kind = ir.VectorType(self.pointer.type.pointee, LANES)
        source = self.builder.bitcast((self + offset).pointer, kind.as_pointer())
        return Value(self.builder, self.builder.load(source, align=1))

    def gather(self, indices: "Memory") -> Value:
        """The elements at eight uint16 indices. Plain loads, two indices at a time, beat AVX2's gather."""
        pairs = Memory(self.builder, self.builder.bitcast(indices.pointer, _INT.as_pointer()))
        vector = ir.VectorType(self.pointer.type.pointee, LANES)(None)
        for lane in range(LANES):
            pair = pairs[lane // 2]
            index = pair >> 16 if lane % 2 else pair & 0xFFFF
            vector = self.builder.insert_element(vector, self[index].raw, _INT(lane))
        return Value(self.builder, vector)

    def copy_to(self, target: "Memory", count: Value) -> None:
        """The two stretches may overlap."""
        size = self.pointer.type.pointee.width // 8
        cgutils.raw_memmove(self.builder, target.pointer, self.pointer, count.raw, size)

    def prefetch(self) -> None:
        address = self.builder.bitcast(self.pointer, cgutils.voidptr_t)
        _call(self.builder, "llvm.prefetch.p0", ir.VoidType(), [address, _INT(0), _INT(3), _INT(1)])


@dataclass(frozen=True)
class Code:
    """The function being compiled: its constants, variables and loops."""

    builder: Any

    def floats(self, value: float) -> Value:
        return Value(self.builder, ir.VectorType(_FLOAT, LANES)(value))

    def ints(self, value: int) -> Value:
        return Value(self.builder, ir.VectorType(_INT, LANES)(value))

    def lane_numbers(self) -> Value:
        return Value(self.builder, ir.VectorType(_INT, LANES)(list(range(LANES))))

    def scratch(self, like: Value, vectors: int) -> Memory:
        """Room on the stack for some vectors, addressed by lane."""
        room = cgutils.alloca_once(self.builder, like.raw.type, vectors)
        return Memory(self.builder, self.builder.bitcast(room, like.raw.type.element.as_pointer()))

    def variables(self, values: Sequence[Value]) -> Memory:
        """Values that a loop can change. They end up in registers."""
        memory = Memory(self.builder, cgutils.alloca_once(self.builder, values[0].raw.type, len(values)))
        for index, value in enumerate(values):
            memory[index] = value
        return memory

    def branch(self, condition: Value) -> Any:
        """`with code.branch(condition) as (then, otherwise)`, each of which opens a `with` block."""
        return self.builder.if_else(condition.raw)

    @contextmanager
    def loop(self, stop: Value, step: int = LANES, unroll: int = 1) -> Iterator[Value]:
        """`for index in range(0, stop, step)`. Left to unroll it, LLVM adds branches that mispredict."""
        bounds = _INDEX(0), stop.as_index().raw, _INDEX(step)
        with cgutils.for_range_slice(self.builder, *bounds) as (index, _):
            yield Value(self.builder, index)
            last = self.builder.block
        module = self.builder.module
        hint = module.add_metadata(["llvm.loop.unroll.count", _INT(unroll)])
        hints = ir.MDValue(module, [], name=str(len(module.metadata)))
        hints.operands = (hints, hint)  # LLVM requires that a loop's hints start with themselves
        last.terminator.set_metadata("llvm.loop", hints)


def vectorized(returns: str = "void") -> Callable[[Callable[..., Value | None]], Callable[..., Any]]:
    """Make `emit(code, *arguments)` callable from kernels, as `emit(*arguments)`.

    Arrays arrive as `Memory`, numbers as `Value`, and named tuples as named tuples of those.
    """

    def decorate(emit: Callable[..., Value | None]) -> Callable[..., Any]:
        def generate(context: Any, builder: Any, signature: Any, raws: Sequence[Any]) -> Any:
            arguments = [_wrap(context, builder, *pair) for pair in zip(signature.args, raws, strict=True)]
            result = emit(Code(builder), *arguments)
            return context.get_dummy_value() if result is None else result.raw

        @wraps(emit)
        def declare(_: Any, *kinds: Any) -> Any:
            return getattr(types, returns)(*map(types.unliteral, kinds)), generate

        return intrinsic(declare)

    return decorate


def _wrap(context: Any, builder: Any, kind: Any, raw: Any) -> Any:
    if isinstance(kind, types.Array):
        return Memory(builder, context.make_array(kind)(context, builder, raw).data)
    if isinstance(kind, types.BaseNamedTuple):
        fields = zip(kind, cgutils.unpack_tuple(builder, raw), strict=True)
        return kind.instance_class(*(_wrap(context, builder, *field) for field in fields))
    return Value(builder, raw)


def _call(builder: Any, name: str, returns: Any, operands: Sequence[Any]) -> Any:
    kind = ir.FunctionType(returns, [operand.type for operand in operands])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), operands)
