"""The library's tables as data frames."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

    from ._native import _Arrays


def frame(arrays: _Arrays) -> pd.DataFrame:
    # The command and a cluster's workers start sooner without pandas.
    import pandas as pd

    columns = {name: _column(kind, values, rest) for name, kind, values, rest in arrays}
    return pd.DataFrame(columns, copy=False)


def _column(kind: str, values: bytearray, rest: Any) -> Any:
    import numpy as np
    import pandas as pd

    if kind == "integers":
        return np.frombuffer(values, np.int64)
    if kind == "numbers":
        return np.frombuffer(values, np.float64)
    if kind == "optional integers":
        return pd.arrays.IntegerArray(
            np.frombuffer(values, np.int64), np.frombuffer(rest, np.bool_)
        )
    # `object` before pandas 3, and `str` since.
    text_type = pd.Series([""]).dtype
    texts = pd.Series([np.nan, *rest], dtype=text_type)
    return texts.array.take(np.frombuffer(values, np.uint32))
