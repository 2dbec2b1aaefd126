"""What a file of rules must say about its columns, so that they mean the same on new data."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, ConfigDict

from scenthound.analysis.rules import Rule
from scenthound.datasets.dataset import Dataset

RULES_FORMAT = 1


class Computed(BaseModel):
    """How a column was worked out from structures."""

    model_config = ConfigDict(frozen=True)

    definition: str
    family: str
    smarts: str = ""


class Provenance(BaseModel):
    """The defaults describe rules written by hand, of which nothing is known."""

    model_config = ConfigDict(frozen=True)

    format: int = RULES_FORMAT
    dataset: str = ""
    model_labelled: bool = False
    descriptor_set: str = ""
    # A column of the rules that is not named here was the table's own.
    computed: dict[str, Computed] | None = None


def provenance(dataset: Dataset, rules: Iterable[Rule]) -> dict[str, Any]:
    """Keys to put beside `rules` in a JSON object."""
    used = (dataset.column(condition.column) for rule in rules for condition in rule.conditions)
    return Provenance(
        dataset=dataset.name,
        model_labelled=dataset.model_labelled,
        descriptor_set=dataset.descriptor_set,
        computed={
            column.name: Computed(
                definition=column.definition, family=column.family, smarts=column.smarts
            )
            for column in used
            if column.family
        },
    ).model_dump(mode="json")
