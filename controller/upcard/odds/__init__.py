"""Exact odds: what each move is worth, the best play from a fresh shoe, and the house edge."""

import os

# BLAS reads these as numpy loads. Left alone it takes every core, and the game needs one.
for _name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[_name] = "1"
