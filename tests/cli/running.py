import json
from typing import NamedTuple

import pytest

from scenthound.cli.main import main


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out, parse_constant=lambda name: pytest.fail(f"{name} is not JSON"))


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process: `cli("describe", path).out`."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main([str(each) for each in arguments])
        return Outcome(stopped.value.code or 0, *capsys.readouterr())

    return run
