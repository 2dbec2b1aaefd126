"""The way in: files, a folder, a DataFrame or the demo, to a dataset."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scenthound.datasets.assemble import assemble
from scenthound.datasets.dataset import Dataset
from scenthound.datasets.files import files_at
from scenthound.datasets.gather import gather, with_named_labels
from scenthound.datasets.options import ImportOptions
from scenthound.datasets.report import Progress, Report
from scenthound.datasets.table import free_parsed_text
from scenthound.errors import InputError
from scenthound.options import parse_options

if TYPE_CHECKING:
    import pandas as pd

Location = str | PathLike[str]


def load(
    source: "Location | Sequence[Location] | pd.DataFrame",
    *,
    progress: Progress | None = None,
    **options: Any,
) -> Dataset:
    """Reads a file, a folder, files that belong together, a DataFrame, or "demo".

    `options` are the fields of ImportOptions; `progress(stage, share)` is called as work goes on.
    """
    chosen = parse_options(ImportOptions, options)
    report = Report(progress) if progress else Report()
    label_paths = [Path(each).expanduser() for each in chosen.labels if _is_file(each)]
    labels = tuple(Path(each).name if _is_file(each) else each for each in chosen.labels)
    chosen = chosen.model_copy(update={"labels": labels})
    if hasattr(source, "iloc") and hasattr(source, "columns"):
        from scenthound.datasets.readers.frames import read_frame

        files = [file for path in label_paths for file in files_at(path)]
        table = with_named_labels(read_frame(source, report), files, chosen, report)  # type: ignore[arg-type]
        return assemble("DataFrame", table, chosen, report)
    if isinstance(source, str | list) and source in ("demo", ["demo"]):
        report.note("The demo's odors are model-labelled: for trying things out, not for research")
        dataset = load_files([Path(__file__).with_name("demo.csv"), *label_paths], chosen, report)
        return replace(dataset, name="Demo odorants", model_labelled=True)
    given = [source] if isinstance(source, str | PathLike) else source
    if not isinstance(given, Sequence) or not all(
        isinstance(each, str | PathLike) for each in given
    ):
        raise InputError("Give a path, a list of paths, a pandas DataFrame or the word demo.")
    paths = [Path(each).expanduser() for each in given]
    if not any(path.suffix.lower() == ".xml" for path in paths + label_paths):
        beside = [path.with_suffix(".xml") for path in paths if path.suffix.lower() == ".arff"]
        paths += filter(_is_file, beside)
    return load_files(list(dict.fromkeys(paths + label_paths)), chosen, report)


def load_files(paths: list[Path], options: ImportOptions, report: Report) -> Dataset:
    """Reads these paths and no other, whatever the options name: this is the call for uploads."""
    if not paths:
        raise InputError("No file was given.")
    table, label_files = gather(paths, options, report)
    table = with_named_labels(table, label_files, options, report)
    name = paths[0].resolve().name if paths[0].is_dir() else paths[0].name.removesuffix(".gz")
    dataset = assemble(name if paths[0].is_dir() else Path(name).stem, table, options, report)
    del table
    free_parsed_text()
    return dataset


def _is_file(path: Location) -> bool:
    try:
        return Path(path).expanduser().is_file()
    except (OSError, RuntimeError, ValueError):  # Not a path at all, such as a long column name.
        return False
