"""Starts the bundled server. Run it with `python -I -S`, so that only the bundle is importable."""

import os
import runpy
import sys

sys.path.insert(0, os.path.join(os.path.dirname(os.path.abspath(__file__)), "bundled"))
runpy.run_module("walklens_server", run_name="__main__")
