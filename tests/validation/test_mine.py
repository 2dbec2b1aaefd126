from dataclasses import replace

import numpy as np
import pytest

from scenthound.analysis.batch import Batch, Shared
from scenthound.analysis.mine import mine
from scenthound.analysis.search import Search
from scenthound.analysis.settings import Settings
from scenthound.analysis.validation.searches import Effort, folds_for, search_fold
from tests.validation.tables import QUICK, noise, planted, scrambled, table, with_structures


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


def test_a_label_of_each_subject_is_judged_on_the_subjects_not_on_their_rows():
    random = np.random.default_rng(0)
    subject = np.repeat(np.arange(24), random.integers(3, 25, 24))
    traits = random.normal(size=(4, 24))[:, subject] + random.normal(0, 0.3, (4, len(subject)))
    dataset = table(np.vstack([subject, traits]), sick=(random.permutation(24) < 8)[subject])
    by_row, by_subject = (
        mine(dataset, settings(target="sick", ignore="x0", folds_by=by)).validation
        for by in ("molecule", "x0")
    )
    assert by_row.above_noise_floor and not by_subject.above_noise_floor


def test_a_scaffold_is_held_out_whole():
    smiles = [f"C1{'C' * ring}C1{'C' * tail}" for ring in range(1, 6) for tail in range(4 * ring)]
    dataset = with_structures(noise(0, rows=60), smiles)
    folds = mine(dataset, settings(target="sweet", folds_by="scaffold")).validation.folds
    assert sorted(fold.rows for fold in folds) == [4, 8, 12, 16, 20]


def test_a_score_that_shuffles_reach_too_is_chance():
    dataset = table(np.random.default_rng(0).normal(size=(60, 12)), sweet=np.arange(12) < 2)
    validation = mine(dataset, settings(target="sweet", min_support=1)).validation
    assert validation.mined == validation.noise_floor == 1 and not validation.above_noise_floor


def test_a_given_minimum_support_shrinks_with_the_fold():
    rows = np.arange(100)
    dataset, chosen = table(rows[None] * 1.0, sweet=rows < 20), settings(min_support=20)
    (best,) = search_fold(chosen, Effort(2), rows % 5 == 0, Shared(dataset)).best
    assert best.support == best.hits == 16


def test_folds_and_shuffles_take_as_many_steps_as_the_real_search(monkeypatch):
    dataset, chosen = noise(0, rows=1_000, columns=10), settings(target="sweet", iterations=150)
    real = mine(dataset, chosen.model_copy(update={"no_validate": True}))
    steps, rules = [], Search.rules
    monkeypatch.setattr(Search, "rules", lambda search: steps.append(search.steps) or rules(search))
    mine(dataset, chosen)
    assert real.steps > 1 and steps == [real.steps] * 25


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
