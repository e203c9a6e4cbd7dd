"""Measurements. Timings belong here, and never in the tests."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command sets it, before numpy loads
