"""Finds the folders that sit inside the installed package, or at the root of a checkout."""

from pathlib import Path
from typing import Literal


def resource_folder(name: Literal["frontend", "migrations"]) -> Path:
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parents[1] / name
