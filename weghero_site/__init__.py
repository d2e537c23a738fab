"""The site around the game: settings, accounts and the `weghero` command."""

import os

# NumPy's BLAS would start a busy thread for each core, and the odds are far too small to use them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
