import re
from dataclasses import replace

import pytest

import scenthound
from scenthound.analysis.atlas import mapping
from scenthound.analysis.atlas.checkpoint import Checkpoint
from scenthound.analysis.batch import Batch
from scenthound.analysis.settings import Settings
from tests.cli.running import cli
from tests.validation.tables import QUICK, frame_of, planted, timeless

__all__ = ["cli"]


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("scenthound.analysis.atlas.checkpoint.user_cache_path", tmp_path.joinpath)


@pytest.fixture(scope="module")
def whole():
    return scenthound.atlas(planted(0), **QUICK)


def test_each_entry_is_what_combine_gives(whole):
    document = whole.to_json()
    musk, sour, sweet = document["labels"]
    alone = scenthound.combine(planted(0), target="musk", **QUICK).to_json()
    assert timeless([musk]) == timeless([{"label": "musk", **alone}])
    judged = [each["validation"] for each in (musk, sour, sweet)]
    assert [each["above_noise_floor"] for each in judged] == [True, False, True]
    mean = sum(each["cross_validated"] for each in judged) / 3
    assert document["mean_cross_validated"] == pytest.approx(mean)
    cells = next(line for line in whole.lines if line.label == "musk").cells
    assert (cells["x2"].lean, cells["x3"].lean, cells["x3"].folds) == ("more", "less", 5)


def test_a_label_without_a_rule_counts_as_zero_and_chance_rules_are_not_applied(whole):
    barren = whole.entries["sour"] | {"rules": [], "validation": None}
    mean = replace(whole, entries=whole.entries | {"sour": barren}).mean_cross_validated
    held_out = [whole.entries[each]["validation"]["cross_validated"] for each in ("musk", "sweet")]
    assert mean == pytest.approx(sum(held_out) / 3)
    assert {rule["labels"][0] for rule in whole.to_json()["rules"]} == {"musk", "sweet"}


def test_a_stopped_atlas_goes_on_without_redoing_a_label(whole, monkeypatch):
    dataset, settings = planted(0), Settings(**QUICK)
    checkpoint = Checkpoint(dataset, settings, 3)
    stopper = Batch(on_progress=lambda done, total: done >= 1)
    stopped = mapping.atlas(dataset, settings, batch=stopper, finished=checkpoint)
    assert stopped.unfinished and "Unfinished" in stopped.to_html()
    with checkpoint.path.open("a") as file:
        file.write('\n{"label": "cut off by a cra')
    redone, real = [], mapping.map_label
    monkeypatch.setattr(
        mapping, "map_label", lambda *given: redone.append(given[3]) or real(*given)
    )
    resumed = mapping.atlas(dataset, settings, finished=Checkpoint(dataset, settings, 3))
    assert redone == stopped.unfinished != whole.wanted
    assert timeless(resumed.labels) == timeless(whole.labels)
    assert len(checkpoint.read()) == 3
    assert not Checkpoint(planted(1), settings, 3).read()
    assert not Checkpoint(dataset, settings.model_copy(update={"seed": 1}), 3).read()
    monkeypatch.setattr("scenthound.analysis.atlas.checkpoint.ENGINE_VERSION", -1)
    assert not Checkpoint(dataset, settings, 3).read()


def test_the_report_loads_nothing_and_keeps_text_as_text():
    dataset = planted(0)
    dataset = replace(dataset, labels={"<img src=x>": dataset.labels["musk"]})
    report = scenthound.atlas(dataset, no_validate=True, **QUICK).to_html()
    assert "&lt;img src=x&gt;" in report and "Not validated" in report
    assert not re.search(r"<(img|script|link|a)\b|url\(", report)


def test_the_command(cli, tmp_path):
    frame_of(planted(0)).to_csv(table := tmp_path / "table.csv", index=False)
    report = tmp_path / "atlas.html"
    answer = cli("atlas", table, "--min-positives", 60, "--report", report, "--format", "json")
    assert [each["label"] for each in answer.json()["labels"]] == ["musk", "sweet"]
    assert "better than chance" in report.read_text(encoding="utf-8")
    assert not list(tmp_path.rglob("*.jsonl"))
    refused = cli("atlas", table, "--min-positives", 999)
    assert refused.code == 2 and "No label has 999 positives" in refused.err
