"""Exact expected values, the book and counting. The engine and NumPy only."""

import os

# The matrices are small and requests have threads of their own, so more would only spin.
# OpenBLAS reads this once, when NumPy is first imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
