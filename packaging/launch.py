"""The frozen app's entry point."""

import os
import sys

from plotter.__main__ import main

# The launcher points this at the app's own libraries, which would break a PDF viewer started from here.
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
        os.environ["LD_LIBRARY_PATH"] = original

sys.exit(main())
