"""The solvers. Importing the package loads no numpy; each method's own module does."""

import os

# The matrices are small, and a simulation already has a process on every core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
