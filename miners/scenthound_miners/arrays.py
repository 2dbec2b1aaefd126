"""The array types, declared once: each further dtype would compile every kernel again."""

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.uint64]  # a set of rows, 64 to a word
Rows = NDArray[np.uint32]  # rows or ranks; unsigned, so that indexing skips the test for -1
Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Records = NDArray[np.void]
