"""Data frames, which are read as their CSV files are."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any, Protocol, runtime_checkable

import numpy as np


@runtime_checkable
class Frame(Protocol):
    """A table with named columns, such as a ``pandas.DataFrame``."""

    @property
    def columns(self) -> Iterable[Any]: ...

    def __getitem__(self, column: Any, /) -> Any: ...


def column_names(table: object) -> list[Any] | None:
    """The names of the columns of a frame or a structured array, and ``None`` for anything else."""
    if isinstance(table, np.ndarray):
        return list(table.dtype.names) if table.dtype.names else None
    return list(table.columns) if hasattr(table, "columns") else None


def as_csv(table: Any, names: list[Any], *, names_rows: bool) -> str:
    """A table in the form that pandas saves: a header, and an index under an empty corner.

    With ``names_rows``, an index of text says whose hand each row is.
    """
    columns = [[_cell(value) for value in table[name]] for name in names]
    index = list(getattr(table, "index", ())) if names_rows else []
    is_named = bool(index) and all(isinstance(label, str) for label in index)
    labels = [f"{label}:" for label in index] if is_named else range(len(columns[0]) if columns else 0)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    # Names that are not text only number the columns, and must not pass for cards.
    writer.writerow(["", *(name if isinstance(name, str) else place for place, name in enumerate(names))])
    writer.writerows(zip(labels, *columns, strict=True))
    return text.getvalue()


def _cell(value: object) -> str:
    text = str(np.asarray(value).tolist() if isinstance(value, np.ndarray | list | tuple) else value)
    # A frame pads its short columns with these.
    return "" if text in ("nan", "None", "<NA>") else text.replace("\n", " ").replace("\r", " ")


def only_number(names: list[Any]) -> bool:
    """Whether the names say no more than the order of the columns, as ``0, 1, 2`` and ``c1, c2, c3`` do."""
    if not any(isinstance(name, str) for name in names):
        return True
    first = re.fullmatch(r"(\D*)([01])", str(names[0]))
    if not first or first[1].lower().strip(" _") in ("p", "h", "player", "hand"):
        return False
    return names == [f"{first[1]}{number}" for number, _ in enumerate(names, int(first[2]))]
