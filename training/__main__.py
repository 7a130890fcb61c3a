"""python -m training CORPUS [PART...] [--check]

Fits each part's models to the labelled pages under CORPUS, and stores their weights. With --check it
stores nothing, and prints figures that are cross-validated by site.
"""

import argparse
from importlib import import_module
from pathlib import Path

# In this order, since a later part reads pages with the models of the earlier ones.
PARTS = ("lists", "columns", "content", "data", "items")

parser = argparse.ArgumentParser(usage=__doc__)
parser.add_argument("corpus", type=Path)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all by default")
parser.add_argument("--check", action="store_true")
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"There is no part {min(unknown)}. The parts are: {', '.join(PARTS)}.")
for name in options.parts or PARTS:
    part = import_module(f"training.{name}")
    (part.check if options.check else part.fit)(options.corpus)
