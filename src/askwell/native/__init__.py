"""Python functions compiled by Numba once, then loaded as machine code without importing Numba."""

from askwell.native.kernels import kernel

__all__ = ["kernel"]
