"""What a person checks before an import is stored."""

from dataclasses import asdict, replace
from typing import Any

from scenthound.datasets.dataset import Column, Dataset
from scenthound.datasets.labels.words import near_spellings

_EXAMPLES = 4


def preview(dataset: Dataset) -> dict[str, Any]:
    positives = {name: int(mask.sum()) for name, mask in dataset.labels.items()}
    return {
        "name": dataset.name,
        "rows": dataset.rows,
        "has_structures": dataset.structures is not None,
        "columns": [_column(column) for column in dataset.columns],
        "labels": list(positives.items()),
        "near_spellings": near_spellings(positives),
        "report": [asdict(finding) for finding in dataset.report],
    }


def _column(column: Column) -> dict[str, Any]:
    first = replace(column, values=column.values[:200]).texts()
    return {
        "name": column.name,
        "kind": column.kind,
        "role": column.role,
        "missing": int((~column.present).sum()),
        "definition": column.definition,
        "examples": [text[:60] for text in dict.fromkeys(filter(None, first))][:_EXAMPLES],
    }
