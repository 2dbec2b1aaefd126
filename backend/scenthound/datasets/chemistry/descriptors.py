"""Turns structures into descriptor columns, and finds the atoms that a column counts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from rdkit import Chem, rdBase

from scenthound.datasets.chemistry.properties import PROPERTIES, Molecule
from scenthound.datasets.chemistry.structures import read_molecule
from scenthound.datasets.chemistry.substructures import FAMILIES
from scenthound.datasets.dataset import Column
from scenthound.errors import InputError

# Thresholds hold only under the definitions they were mined on: change a value, change this name.
DESCRIPTOR_SET = "scenthound-1"
OWN_FAMILY, RDKIT_FAMILY = "your substructures", "RDKit"
MAX_MATCHES = 10_000
MAX_PATTERN_LENGTH = 1_000

_MATCHING = Chem.SubstructMatchParameters()
_MATCHING.maxMatches = MAX_MATCHES
_PROGRESS_EVERY = 200
_NO_VALUES = np.empty(0)


@lru_cache(maxsize=1_024)
def _pattern(smarts: str) -> Chem.Mol:
    with rdBase.BlockLogs():
        return Chem.MolFromSmarts(smarts)


_SEARCHES = [
    (_pattern(family.needs), [_pattern(member.smarts) for member in family.members])
    for family in FAMILIES
]


def _blank(name: str, definition: str, family: str, smarts: str = "") -> Column:
    return Column(name, "numeric", "descriptor", _NO_VALUES, (), definition, family, smarts)


def readable_descriptors() -> list[Column]:
    """The built-in descriptors, as columns without rows."""
    return [_blank(each.name, each.definition, each.family) for each in PROPERTIES] + [
        _blank(member.name, member.definition, family.name, member.smarts)
        for family in FAMILIES
        for member in family.members
    ]


def describe_structures(
    smiles: Iterable[str],
    extra_smarts: Mapping[str, str] | None = None,
    all_rdkit: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> list[Column]:
    """One column per descriptor, NaN where a structure is missing or unusable.

    `progress(done, total)` counts distinct structures.
    """
    built_in = readable_descriptors()
    further = _rdkit_descriptors() if all_rdkit else {}
    own = [_own_column(name, smarts) for name, smarts in (extra_smarts or {}).items()]
    columns = built_in + own + [_rdkit_column(name) for name in further]
    _check_names(own, columns)

    places: dict[str, int] = {}
    place_of_row = [places.setdefault(text, len(places)) for text in smiles]
    table = np.full((len(places), len(columns)), np.nan)
    with rdBase.BlockLogs():
        for text, place in places.items():
            if progress and place % _PROGRESS_EVERY == 0:
                progress(place, len(places))
            try:
                table[place, : len(built_in)] = _readable_values(text)
            except InputError:
                continue
            if own or further:
                graph = read_molecule(text)
                table[place, len(built_in) :] = [
                    *(_own_count(graph, column) for column in own),
                    *(_rdkit_value(graph, compute) for compute in further.values()),
                ]
    if progress:
        progress(len(places), len(places))
    table[~np.isfinite(table)] = np.nan
    by_column = np.ascontiguousarray(table[place_of_row].T)
    return [
        replace(column, values=values) for column, values in zip(columns, by_column, strict=True)
    ]


def counted_atoms(graph: Chem.Mol, column: Column) -> list[Sequence[int]]:
    """The atoms of each thing that the column counts; none for a weight or a user's own column."""
    if column.smarts:
        return list(graph.GetSubstructMatches(_pattern(column.smarts), _MATCHING))
    # By definition, since a descriptor is renamed when the user's table has a column of its name.
    found = next((each for each in PROPERTIES if each.definition == column.definition), None)
    return list(found.atoms(Molecule(graph))) if found else []


# A preview reads its file again at each change of an option. A molecule takes about 1.3 kB here.
@lru_cache(maxsize=30_000)
def _readable_values(smiles: str) -> NDArray[np.float64]:
    graph = read_molecule(smiles)
    molecule = Molecule(graph)
    values = [each.value(molecule) for each in PROPERTIES]
    search = graph.GetSubstructMatches
    for needed, patterns in _SEARCHES:
        if graph.HasSubstructMatch(needed):
            values += [len(search(pattern, _MATCHING)) for pattern in patterns]
        else:
            values += [0] * len(patterns)
    return np.array(values, dtype=np.float64)


def _own_column(name: str, smarts: str) -> Column:
    name, smarts = name.strip(), smarts.strip()
    if not name:
        raise InputError(f"The substructure “{smarts}” needs a name.")
    if len(smarts) > MAX_PATTERN_LENGTH:
        raise InputError(f"The SMARTS of “{name}” is over {MAX_PATTERN_LENGTH:,} characters long.")
    # RDKit would stop at a space or a foreign character, and count what came before it.
    pattern = _pattern(smarts) if smarts.isascii() and len(smarts.split()) == 1 else None
    if pattern is None:
        raise InputError(f"The substructure “{name}” is not valid SMARTS: “{smarts}”.")
    if "." in smarts:
        raise InputError(f"The substructure “{name}” is in several pieces. Add each by itself.")
    return _blank(name, f"Matches of the SMARTS {smarts}", OWN_FAMILY, smarts)


def _check_names(own: list[Column], columns: list[Column]) -> None:
    names = [column.name for column in columns]
    for column in own:
        if names.count(column.name) > 1:
            raise InputError(f"There is already a descriptor named “{column.name}”.")


def _own_count(graph: Chem.Mol, column: Column) -> int:
    count = len(counted_atoms(graph, column))
    if count >= MAX_MATCHES:
        raise InputError(
            f"The substructure “{column.name}” matches one molecule {MAX_MATCHES:,} times or more."
        )
    return count


def _rdkit_descriptors() -> dict[str, Callable[[Chem.Mol], float]]:
    from rdkit.Chem import Descriptors  # slow to import

    # Ipc passes 1e160 on ordinary molecules; AvgIpc holds the same information.
    return {name: compute for name, compute in Descriptors.descList if name != "Ipc"}


def _rdkit_column(name: str) -> Column:
    return _blank(name, f"RDKit's descriptor {name}.", RDKIT_FAMILY)


def _rdkit_value(graph: Chem.Mol, compute: Callable[[Chem.Mol], float]) -> float:
    try:
        return float(f"{compute(graph):.10g}")
    except (ArithmeticError, RuntimeError, ValueError):  # undefined for some molecules
        return np.nan
