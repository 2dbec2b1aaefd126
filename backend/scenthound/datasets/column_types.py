"""What a column can hold and be used for. Apart from the dataset, so that --help needs no numpy."""

from typing import Literal

Kind = Literal["numeric", "category", "text", "structure"]
Role = Literal["descriptor", "label", "identifier", "ignored"]
