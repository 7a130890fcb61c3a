"""Compile each module that has a .pxd file beside it. The .py file is the only source."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler.Options import get_directive_defaults
from setuptools import Extension, setup

SHARED = "pagegrain._compiled"  # Cython's support code, built once instead of into every module

# No object of these modules' classes is ever part of a reference cycle, so the collector can pass them by.
ACYCLIC = """columns.field columns.markup.census columns.markup.fragments columns.markup.outline
    columns.markup.splits columns.track columns.value models.scorecard
    records.candidates records.extent records.ranking records.shapes repeats.units tree.styles"""
DIRECTIVES = {
    "annotation_typing": False,  # They are for mypy, unless a module's first line says otherwise.
    "auto_pickle": False,
    "binding": False,
    "initializedcheck": False,
    "language_level": 3,
    "show_performance_hints": False,
}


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
    acyclic = [module for module in modules if module.name.removeprefix("pagegrain.") in ACYCLIC.split()]
    others = [module for module in modules if module not in acyclic]
    others.append(Extension(SHARED, [], extra_compile_args=flags))
    # As a decorator, no_gc is ignored in a .pxd file, and a .py file would need Cython to run.
    get_directive_defaults().setdefault("no_gc", False)
    return translated(others, DIRECTIVES) + translated(acyclic, DIRECTIVES | {"no_gc": True})


def translated(modules: list[Extension], directives: dict[str, object]) -> list[Extension]:
    extensions = cythonize(
        modules,
        build_dir="build",
        include_path=["src"],
        nthreads=os.cpu_count() if sys.platform == "linux" else 0,  # Elsewhere workers would be spawned.
        shared_utility_qualified_name=SHARED,
        compiler_directives=directives,
    )
    for extension in extensions:
        extension.optional = True  # With no C compiler the same files run as plain Python.
    return extensions


if __name__ == "__main__":
    setup(
        ext_modules=[] if os.environ.get("PAGEGRAIN_COMPILE") == "0" else compiled_modules(),
        options={"build_ext": {"parallel": True}},
    )
