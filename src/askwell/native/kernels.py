"""Calling compiled functions, and keeping their machine code on disk.

Importing Numba and opening its cache takes 0.8 s, more than most commands need for everything else. So a
kernel's object code is cached by us, and a later process loads it with llvmlite alone.
"""

import ctypes
import hashlib
import logging
import os
import struct
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, update_wrapper
from pathlib import Path
from types import FunctionType
from typing import Any, Generic, ParamSpec

import numpy as np

from askwell.files.paths import cache_folder, written_whole

P = ParamSpec("P")
Signature = tuple[Any, ...]
"""For each argument, (dtype, dimensions) of an array, or the class int or float."""

ENTRY = "askwell_kernel"

# Numba's calling convention: a status, from (where to put the result, where to put an error, the arguments).
_PROTOTYPE = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_char_p)
_Outputs = ctypes.c_int64 * 2
_loading = threading.Lock()


class kernel(Generic[P]):
    """Decorates a function to run compiled, with the GIL released.

    It takes C-contiguous arrays, integers and floats, and returns an integer. It may call plain functions that
    are globals of its module, and use global constants. It cannot allocate, so callers pass scratch arrays in,
    and nothing checks its indices. Numba cannot type `:=`.
    """

    def __init__(self, function: Callable[P, int]) -> None:
        self.function = function
        self._loaded: dict[Signature, tuple[Any, Callable[..., bytes], object]] = {}
        update_wrapper(self, function)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> int:
        kinds: list[Any] = []
        words: list[Any] = []
        for arg in args:
            if isinstance(arg, np.ndarray):
                if not arg.flags.c_contiguous:
                    raise TypeError(f"{self.function.__name__} takes only contiguous arrays")
                kinds.append((arg.dtype, arg.ndim))
                words.append(id(arg))
            else:
                kinds.append(float if isinstance(arg, float) else int)
                words.append(arg)
        signature = tuple(kinds)
        call, pack, _ = self._loaded.get(signature) or self._load(signature)
        outputs = _Outputs()
        address = ctypes.addressof(outputs)
        if call(address, address + 8, pack(*words)):
            raise RuntimeError(f"the kernel {self.function.__name__} failed")
        return int(outputs[0])

    def _load(self, signature: Signature) -> tuple[Any, Callable[..., bytes], object]:
        with _loading:
            if signature not in self._loaded:
                library = _link(_object_code(self.function, signature))
                layout = struct.Struct("".join("d" if kind is float else "q" for kind in signature))
                self._loaded[signature] = _PROTOTYPE(library[ENTRY]), layout.pack, library
            return self._loaded[signature]


def reachable(function: Any, seen: set[Any]) -> Iterator[Any]:
    """A function, and the functions of ours and the constants that it uses, directly or not."""
    seen.add(function)
    yield function
    for name in function.__code__.co_names:
        value = function.__globals__.get(name)
        if isinstance(value, int | float | tuple):
            yield value
        elif isinstance(value, FunctionType) and value not in seen:
            yield from reachable(value, seen)


@cache
def host() -> tuple[Any, Any, str]:
    """This processor: a target machine, a linker, and its description."""
    from llvmlite import binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    cpu, features = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()

    def machine() -> Any:
        target = llvm.Target.from_triple(llvm.get_process_triple())
        return target.create_target_machine(cpu, features, opt=3, reloc="pic", codemodel="large", jit=True)

    linker = llvm.create_lljit_compiler(machine(), suppress_errors=True)
    return machine(), linker, f"{cpu} {features} {llvm.llvm_version_info} {sys.implementation.cache_tag}"


def _object_code(function: Any, signature: Signature) -> bytes:
    recipe = [host()[2], signature, Path(__file__).with_name("compiler.py").read_bytes()]
    for part in reachable(function, set()):
        code = getattr(part, "__code__", None)
        recipe.append(part if code is None else (code.co_code, code.co_consts, code.co_names))
    path = cache_folder() / "kernels" / f"{function.__name__}-{_digest(repr(recipe).encode()).hex()}.o"
    with suppress(OSError):
        stored = path.read_bytes()
        if stored[:16] == _digest(stored[16:]):
            return stored[16:]
    _say_that_we_compile()
    from askwell.native.compiler import compile_to_object

    compiled = compile_to_object(function, signature, host()[0])
    # Where nothing can be written, the next process just compiles again.
    with suppress(OSError, ValueError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with written_whole(path) as file:
            file.write(_digest(compiled) + compiled)
    return compiled


def _link(object_code: bytes) -> Any:
    from llvmlite import binding as llvm

    builder = llvm.JITLibraryBuilder().add_object_img(object_code).add_current_process().export_symbol(ENTRY)
    return builder.link(host()[1], os.urandom(8).hex())


def _digest(data: bytes) -> bytes:
    return hashlib.blake2b(data, digest_size=16).digest()


@cache
def _say_that_we_compile() -> None:
    logging.getLogger("askwell").warning("askwell: compiling for this processor; this happens once.")
