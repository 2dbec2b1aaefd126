"""Fits and validates a combination for each label, a label to a job."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Protocol

from scenthound.analysis.atlas.result import Atlas, Entry
from scenthound.analysis.batch import Batch, Job, Shared, Stopped
from scenthound.analysis.combine import combining_task, compile_fit, fit_and_validate
from scenthound.analysis.settings import Settings
from scenthound.analysis.validation.combinations import Rules
from scenthound.analysis.validation.groups import Grouped
from scenthound.datasets.dataset import Dataset
from scenthound.errors import InputError


class Finished(Protocol):
    """Keeps finished labels, so that a stopped atlas can go on."""

    def read(self) -> Mapping[str, Entry]: ...

    def add(self, label: str, entry: Entry) -> None: ...


def labels_to_map(
    dataset: Dataset, settings: Settings, min_positives: int, max_rules: int
) -> list[str]:
    """Raises InputError for what cannot be mapped. A target narrows the atlas to that label."""
    if settings.target is not None:
        return combining_task(dataset, settings, max_rules).labels
    if min_positives < 1:
        raise InputError(f"The fewest positives must be at least 1, not {min_positives}.")
    counts = {
        name: int(has.sum())
        for name, has in dataset.labels.items()
        if not has[dataset.recorded(name)].all()
    }
    if not counts:
        raise InputError("An atlas needs labels that tell rows apart. Name a label column.")
    labels = sorted(name for name, count in counts.items() if count >= min_positives)
    if not labels:
        raise InputError(
            f"No label has {min_positives} positives: the commonest has {max(counts.values())}. "
            "Ask for fewer."
        )
    combining_task(dataset, settings.model_copy(update={"target": labels[0]}), max_rules)
    return labels


def atlas(
    dataset: Dataset,
    settings: Settings,
    min_positives: int = 20,
    max_rules: int = 3,
    batch: Batch | None = None,
    finished: Finished | None = None,
) -> Atlas:
    """Each entry is what `combine` gives for its label. If stopped, it holds those finished."""
    labels, batch = labels_to_map(dataset, settings, min_positives, max_rules), batch or Batch()
    entries = dict(finished.read()) if finished else {}
    left = [label for label in labels if label not in entries]
    if left:
        if not batch.scheduler:
            compile_fit(settings)
        grouped = Grouped.of(dataset, settings.folds_by)
        jobs = [partial(map_label, settings, max_rules, grouped, label) for label in left]
        counting_all = _with_head_start(batch, len(labels) - len(left))
        with suppress(Stopped):
            for place, entry in counting_all.as_completed(jobs, dataset, settings.threads):
                entries[left[place]] = entry
                if finished:
                    finished.add(left[place], entry)
    return Atlas(dataset, labels, entries)


def _with_head_start(batch: Batch, earlier: int) -> Batch:
    if (report := batch.on_progress) is None:
        return batch
    return replace(batch, on_progress=lambda done, total: report(earlier + done, earlier + total))


def map_label(
    settings: Settings, max_rules: int, grouped: Grouped, label: str, shared: Shared
) -> Entry:
    task = combining_task(shared.dataset, settings.model_copy(update={"target": label}), max_rules)
    if task.dataset is not shared.dataset:  # this label has rows or descriptors of its own
        stop, shared = shared.stop, Shared(task.dataset)
        shared.stop, grouped = stop, Grouped.of(task.dataset, settings.folds_by)

    def in_turn(jobs: Sequence[Job[Rules]]) -> list[Rules]:
        return [job(shared) for job in jobs]

    found = fit_and_validate(task, max_rules, grouped, shared.check, in_turn)
    shared.check()  # an entry whose validation was cut off must not count as finished
    return {"label": label, **found.to_json()}
