import numpy as np
import pandas as pd
import pytest

from tests.cli.running import cli

__all__ = ["cli"]


@pytest.fixture
def odorants():
    """Musk is exactly the heavy rings; green is noise."""
    random = np.random.default_rng(0)
    weight = random.permutation(200) + 100.5
    shape = random.choice(["ring", "chain", "cage"], 200)
    return pd.DataFrame(
        {
            "weight": weight,
            "shape": shape,
            "noise": random.normal(size=200).round(3),
            "musk": ((weight > 220) & (shape == "ring")) * 1,
            "green": (random.random(200) < 0.3) * 1,
        }
    )


@pytest.fixture
def table(odorants, tmp_path):
    odorants.to_csv(path := tmp_path / "odorants.csv", index=False)
    return path
