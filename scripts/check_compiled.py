"""Fail unless each module of the installed pagegrain that has a .pxd file is compiled.

A module that does not compile is left as plain Python, with no error.
"""

import sys
from importlib import import_module
from pathlib import Path

import pagegrain

package = Path(pagegrain.__file__).parent
names = [".".join(path.relative_to(package.parent).with_suffix("").parts) for path in package.rglob("*.pxd")]
if not names:
    sys.exit("No .pxd file is installed.")
if plain := [name for name in names if import_module(name).__file__.endswith(".py")]:
    sys.exit(f"Not compiled: {', '.join(plain)}")
