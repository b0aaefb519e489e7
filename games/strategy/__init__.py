"""Exact expected values, basic strategy and counting. It imports only the engine and NumPy."""

import os

# The matrices are small and requests have threads of their own, so more threads waste CPU.
# OpenBLAS reads this once, when NumPy is first imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
