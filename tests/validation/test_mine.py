from dataclasses import replace

import numpy as np
import pytest

from scenthound.analysis.batch import Batch, Shared
from scenthound.analysis.mine import mine
from scenthound.analysis.settings import Settings
from scenthound.analysis.validation.searches import Effort, folds_for, search_fold
from tests.validation.tables import QUICK, noise, planted, scrambled


def settings(**options):
    return Settings(**QUICK | options)


def pooled_counts(result, label):
    folds = folds_for(result.task, np.arange(300))
    dataset = result.task.dataset
    predicted = np.zeros(dataset.rows, dtype=bool)
    for fold, rows in zip(result.validation.folds, folds, strict=True):
        predicted[rows] = fold.rules[0].matches(dataset)[rows]
    truth = dataset.labels[label]
    return predicted.sum(), (predicted & truth).sum(), truth.sum()


@pytest.mark.parametrize("algorithm", ["mcts", "beam"])
def test_a_planted_rule_beats_chance_and_holds_on_unseen_rows(algorithm):
    result = mine(planted(0), settings(target="sweet", algorithm=algorithm, beam_width=3))
    validation = result.validation
    support, hits, positives = pooled_counts(result, "sweet")
    assert validation.cross_validated == pytest.approx(2 * hits / (support + positives))
    assert validation.noise_floor < 0.6 < 0.8 < validation.cross_validated < validation.mined
    assert validation.noise_floor == max(validation.shuffled) and len(validation.shuffled) == 19
    assert validation.column_recurrence["x0"] == validation.column_recurrence["x1"] == 5
    assert "is better than chance" in repr(result)


def test_noise_is_called_chance():
    result = mine(noise(1), settings(target="sweet"))
    assert "no better than chance" in result.judgement[0]
    assert result.validation.cross_validated < result.rules[0].quality - 0.15


def test_beta_is_that_of_all_rows():
    dataset = planted(0)
    positives = int(dataset.labels["sweet"].sum())
    chosen = settings(target="sweet", measure="rfbeta", x_beta=positives, l_beta=5)
    result = mine(dataset, chosen)
    support, hits, _ = pooled_counts(result, "sweet")
    expected = 1.25 * (hits / (support + positives / 4) - positives / (300 + positives / 4))
    assert result.validation.cross_validated == pytest.approx(expected)


def test_a_search_over_every_label_is_compared_with_shuffles_over_every_label():
    dataset = planted(0)
    dataset = replace(dataset, labels={**dataset.labels, "common": np.arange(300) % 10 > 0})
    # Covering everything has an F1 of .95 for the common label, shuffled or not.
    assert mine(dataset, settings(measure="f1")).validation.noise_floor > 0.94


def test_a_numeric_target():
    dataset = planted(0)
    low = replace(
        dataset.columns[4], values=dataset.columns[4].values - 5 * dataset.labels["sweet"]
    )
    dataset = replace(dataset, columns=(*dataset.columns[:4], low))
    validation = mine(dataset, settings(target="x4")).validation
    assert validation.noise_floor < 0.6 * validation.mined
    assert validation.cross_validated == pytest.approx(validation.mined, rel=0.1)


def test_changing_held_out_rows_changes_no_mined_rule():
    dataset, held_out = planted(0), np.arange(300) % 5 == 0

    def mined(data):
        return search_fold(settings(), Effort(2), held_out, Shared(data)).best

    assert mined(dataset) == mined(scrambled(dataset, held_out)) != ()
    assert mined(dataset) != mined(scrambled(dataset, np.roll(held_out, 1)))


def test_copies_do_not_pass_for_evidence():
    tripled = noise(2, rows=60).take(np.arange(180) % 60)
    validation = mine(tripled, settings(target="sweet")).validation
    assert not validation.above_noise_floor
    assert validation.cross_validated < validation.mined - 0.2


def test_threads_change_nothing():
    one, three = (mine(planted(1), settings(threads=count)).validation for count in (1, 3))
    assert one == three


def test_stopping_keeps_the_rules():
    result = mine(planted(0), settings(), batch=Batch(on_progress=lambda done, total: done >= 2))
    assert result.rules and result.to_json()["validation"] is None
    assert result.notes == ["Validation was stopped."]


def test_too_few_rows_give_a_note_and_a_lone_positive_gives_zero():
    dataset = replace(noise(0, rows=4), labels={"sweet": np.arange(4) < 2})
    assert "Not validated" in mine(dataset, settings(min_support=1)).notes[0]
    lone = replace(noise(0, rows=30), labels={"sweet": np.arange(30) < 1})
    assert mine(lone, settings(target="sweet", min_support=1)).validation.cross_validated == 0
