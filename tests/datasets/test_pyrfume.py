import shutil

import pytest

from scenthound.datasets import limits
from scenthound.datasets.download import about, download
from scenthound.datasets.load import load
from scenthound.errors import InputError
from tests.cli.running import cli  # noqa: F401
from tests.datasets.readings import (
    archive_server,
    descriptors,
    labels,
    rows_reported,
    values,
    write_archive,
)

EXPECTED = {"green": [1, 0, 0], "fruity": [0, 1, 0], "sweet": [0, 1, 1]}
RATINGS = {1: (8, 0, 1), 2: (1, 9, 6), 4: (0, 2, 7)}
FORMS = {
    "words": "Stimulus,Labels\n1,green\n2,fruity;sweet\n4,sweet\n",
    "a word a row": "Stimulus,Descriptor\n1,green\n2,fruity\n2,sweet\n4,sweet\n",
    # Alone, the first subject would give other labels than the mean does.
    "wide, by subject": "Stimulus,Subject,green,fruity,sweet\n"
    + "".join(
        f"{n},1,0,0,0\n{n},2,{','.join(str(2 * r) for r in row)}\n" for n, row in RATINGS.items()
    ),
    "long, by subject": "Stimulus,Subject,MeasurementValue,Value\n"
    + "".join(
        f"{n},1,{word},0\n{n},2,{word},{2 * rating}\n{n},3,{word},NA\n"
        for n, row in RATINGS.items()
        for word, rating in zip(EXPECTED, row, strict=True)
    ),
}


def test_an_archive_is_joined_through_its_stimuli(tmp_path):
    folder = write_archive(tmp_path / "atlas")
    zipped = shutil.make_archive(tmp_path / "packed", "zip", tmp_path, "atlas")
    for dataset in map(load, (folder, zipped, list(folder.iterdir()))):
        assert dataset.row_names == ["hexanal", "ethyl acetate", "ethanol"]
        assert values(dataset, "carbon atoms") == [6, 4, 2]
        assert (labels(dataset), descriptors(dataset)) == (EXPECTED, {})
        assert values(dataset, "Description")[0] == "Much like freshly cut grass"
        assert rows_reported(dataset, "structure is missing") == [4]


@pytest.mark.parametrize("form", FORMS)
def test_behaviour_in_any_form(tmp_path, form):
    dataset = load(write_archive(tmp_path / "atlas", behavior_1=FORMS[form]), threshold=5)
    assert labels(dataset) == EXPECTED
    if "subject" in form:
        assert values(dataset, "sweet") == [1, 6, 7]


def test_a_stimulus_of_several_molecules_is_a_mixture(tmp_path):
    folder = write_archive(tmp_path / "atlas", stimuli='Stimulus,CIDs\n1,2\n2,3\n3,"[1, 2]"\n4,1\n')
    assert rows_reported(load(folder), "mixture") == [4]


def test_another_behaviour_file_or_some_of_the_labels(tmp_path):
    folder = write_archive(tmp_path / "atlas", behavior_3="Stimulus,strong\n1,1\n2,0\n")
    assert labels(load(folder, behavior="behavior_3.csv")) == {"strong": [1, 0]}
    assert descriptors(load(folder, labels="green")) == {}


def test_stimuli_are_never_taken_for_cids(tmp_path):
    with pytest.raises(InputError, match=r"stimuli\.csv is missing"):
        load(write_archive(tmp_path / "atlas", stimuli=None))


@pytest.fixture
def asked(tmp_path, monkeypatch):
    write_archive(tmp_path / "remote/atlas")
    with archive_server(tmp_path / "remote", monkeypatch) as paths:
        yield paths


def test_the_terms_come_before_the_data(cli, asked, tmp_path):  # noqa: F811
    refused = cli("download", "atlas", "--to", tmp_path)
    assert refused.code == 2
    assert "For <b>tests</b> only." in refused.err and "The tests. Test atlas" in refused.err
    assert asked == ["/atlas/manifest.toml", "/atlas/LICENSE"]

    accepted = cli("download", "atlas", "--to", tmp_path, "--accept")
    assert labels(load(accepted.out.strip())) == EXPECTED
    assert all(path.count("/") == 2 and "main.py" not in path for path in asked)
    assert "exists already" in cli("download", "atlas", "--to", tmp_path, "--accept").err


@pytest.mark.parametrize("name", ["../atlas", "absent"])
def test_a_wrong_name(asked, name):
    with pytest.raises(InputError, match="arctander_1960"):
        about(name)
    assert not any(".." in path for path in asked)


def test_a_download_that_fails_leaves_nothing(asked, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 300)
    with pytest.raises(InputError, match="limit is 300"):
        download(about("atlas"), tmp_path / "local", lambda *_: None)
    assert list((tmp_path / "local").iterdir()) == []


def test_offline_it_says_how_to_bring_the_folder(tmp_path, monkeypatch):
    with archive_server(tmp_path, monkeypatch):
        pass
    with pytest.raises(InputError, match=r"by hand.*“atlas”"):
        about("atlas")
