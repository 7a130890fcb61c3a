"""The functions of `math` that features use. The .pxd file makes them plain C calls in compiled modules."""

from math import exp, log, log1p, sqrt

__all__ = ["exp", "log", "log1p", "sqrt"]
