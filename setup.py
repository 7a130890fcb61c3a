"""Compile each module that has a .pxd file beside it. The .py file is the only source."""

from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

extensions = cythonize(
    [
        Extension(
            ".".join(types.relative_to("src").with_suffix("").parts),
            [str(types.with_suffix(".py"))],
            extra_compile_args=["-O2", "-g0"],
        )
        for types in sorted(Path("src").rglob("*.pxd"))
    ],
    build_dir="build",
    include_path=["src"],
    # The annotations are for mypy; the C types come from the .pxd files.
    compiler_directives={"annotation_typing": False, "language_level": 3},
)
for extension in extensions:
    extension.optional = True  # With no C compiler the same files run as plain Python.

setup(ext_modules=extensions, options={"build_ext": {"parallel": True}})
