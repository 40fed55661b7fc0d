"""Runs every `*_speed.py` here, or those named: `python tests/benchmarks id3`."""

import importlib
import sys
from pathlib import Path

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent))

for path in sorted(HERE.glob("*_speed.py")):
    if not sys.argv[1:] or path.stem.removesuffix("_speed") in sys.argv:
        importlib.import_module(path.stem).run()
