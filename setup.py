"""Compile each module that has a .pxd file beside it. The .py file is the only source."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SHARED = "pagegrain._compiled"  # Cython's support code, built once instead of into every module
FLAGS = [] if os.name == "nt" else ["-O2", "-g0"]

modules = [
    Extension(
        ".".join(types.relative_to("src").with_suffix("").parts),
        [str(types.with_suffix(".py"))],
        extra_compile_args=FLAGS,
    )
    for types in sorted(Path("src").rglob("*.pxd"))
]
extensions = cythonize(
    [*modules, Extension(SHARED, [], extra_compile_args=FLAGS)],
    build_dir="build",
    include_path=["src"],
    shared_utility_qualified_name=SHARED,
    compiler_directives={
        "annotation_typing": False,  # The annotations are for mypy; the C types come from the .pxd files.
        "auto_pickle": False,
        "binding": False,
        "initializedcheck": False,
        "language_level": 3,
        "show_performance_hints": False,
    },
)
for extension in extensions:
    extension.optional = True  # With no C compiler the same files run as plain Python.

setup(ext_modules=extensions, options={"build_ext": {"parallel": True}})
