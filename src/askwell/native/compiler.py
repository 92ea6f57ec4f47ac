"""From a Python function to object code, with Numba. Only a process that misses the cache imports this."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numba
import numpy as np
from llvmlite import binding as llvm
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic, overload, register_jitable

from askwell.native import bits
from askwell.native.kernels import ENTRY, Signature, reachable

_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_WORD = ir.IntType(64)
# PyArrayObject, whose layout NumPy's ABI fixes, holds `data`, `nd` and `dimensions` after Python's header.
_DATA, _DIMENSIONS = object.__basicsize__ // 8, object.__basicsize__ // 8 + 2
_registered: set[Any] = set()


def _as_instruction(function: Any, emit: Any) -> None:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return emit(builder, args[0])

    instruction = intrinsic(lambda context, word: (types.int64(types.int64), generate))
    overload(function, jit_options=_OPTIONS)(lambda word: lambda word: instruction(word))
    _registered.add(function)


_as_instruction(bits.count_bits, lambda builder, word: builder.ctpop(word))
_as_instruction(bits.trailing_zeros, lambda builder, word: builder.cttz(word, cgutils.false_bit))
_as_instruction(bits.leading_zeros, lambda builder, word: builder.ctlz(word, cgutils.false_bit))


def compile_to_object(function: Any, signature: Signature, machine: Any) -> bytes:
    for part in reachable(function, set()):
        if callable(part) and part not in _registered:
            register_jitable(**_OPTIONS)(part)
            _registered.add(part)
    unpack = _unpacker(signature)
    with _unoptimised():
        entry = numba.njit(types.int64(types.CPointer(types.int64)), **_OPTIONS)(lambda words: function(*unpack(words)))
    (compiled,) = entry.overloads.values()
    module = llvm.parse_assembly(compiled.library.get_llvm_str())
    module.get_function(compiled.fndesc.llvm_func_name).name = ENTRY
    _optimise(module, machine)
    return bytes(machine.emit_object(module))


def _optimise(module: Any, machine: Any) -> None:
    """Every helper is compiled into each of its callers, so that constant arguments specialise it."""
    for part in module.functions:
        if not part.is_declaration and part.name != ENTRY:
            part.linkage = "internal"
            if b"noinline" not in b" ".join(part.attributes):
                part.add_function_attribute("alwaysinline")
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization, tuning.slp_vectorization = True, False
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)


@contextmanager
def _unoptimised() -> Iterator[None]:
    """Numba optimises a function again in each of its callers, which doubles the wait. We do it once, at the end."""
    with global_compiler_lock:
        level, numba.config.OPT = numba.config.OPT, type(numba.config.OPT)(0)
        try:
            yield
        finally:
            numba.config.OPT = level


def _unpacker(signature: Signature) -> Any:
    """From a word an argument (a number, or the address of an array object) to the tuple of arguments."""
    scalars = {int: types.int64, float: types.float64}
    kinds = [scalars.get(kind) or types.Array(numba.from_dtype(np.dtype(kind[0])), kind[1], "C") for kind in signature]
    arguments = types.Tuple(kinds)

    def generate(context: Any, builder: Any, _: Any, args: Any) -> Any:
        def load(address: Any, position: int) -> Any:
            return builder.load(builder.gep(builder.inttoptr(address, _WORD.as_pointer()), [_WORD(position)]))

        def argument(position: int, kind: Any) -> Any:
            word = load(builder.ptrtoint(args[0], _WORD), position)
            if not isinstance(kind, types.Array):
                return builder.bitcast(word, context.get_value_type(kind))
            shape = [load(load(word, _DIMENSIONS), axis) for axis in range(kind.ndim)]
            strides = [_WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype)))]
            for length in shape[:0:-1]:
                strides.insert(0, builder.mul(strides[0], length))
            array = context.make_array(kind)(context, builder)
            data = builder.inttoptr(load(word, _DATA), array.data.type)
            context.populate_array(array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None)
            return array._getvalue()

        return context.make_tuple(builder, arguments, [argument(*pair) for pair in enumerate(kinds)])

    return intrinsic(lambda context, words: (arguments(words), generate))
