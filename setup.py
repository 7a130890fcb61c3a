"""Compile each module that has a .pxd file beside it. The .py file is the only source."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SHARED = "pagegrain._compiled"  # Cython's support code, built once instead of into every module


def compiled_modules() -> list[Extension]:
    flags = [] if os.name == "nt" else ["-O2", "-g0", *os.environ.get("CFLAGS", "").split()]
    modules = [
        Extension(
            ".".join(types.relative_to("src").with_suffix("").parts),
            [str(types.with_suffix(".py"))],
            extra_compile_args=flags,
            libraries=[] if os.name == "nt" else ["m"],
        )
        for types in sorted(Path("src").rglob("*.pxd"))
    ]
    extensions = cythonize(
        [*modules, Extension(SHARED, [], extra_compile_args=flags)],
        build_dir="build",
        include_path=["src"],
        nthreads=os.cpu_count() if sys.platform == "linux" else 0,  # Elsewhere workers would be spawned.
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "annotation_typing": False,  # They are for mypy, unless a module's first line says otherwise.
            "auto_pickle": False,
            "binding": False,
            "initializedcheck": False,
            "language_level": 3,
            "show_performance_hints": False,
        },
    )
    for extension in extensions:
        extension.optional = True  # With no C compiler the same files run as plain Python.
    return extensions


if __name__ == "__main__":
    setup(
        ext_modules=[] if os.environ.get("PAGEGRAIN_COMPILE") == "0" else compiled_modules(),
        options={"build_ext": {"parallel": True}},
    )
