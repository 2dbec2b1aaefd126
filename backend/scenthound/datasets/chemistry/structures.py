"""Reads SMILES, and says which rows are the same molecule or share a scaffold."""

from collections.abc import Iterable
from dataclasses import dataclass

from rdkit import Chem, rdBase
from rdkit.Chem.Scaffolds import MurckoScaffold

from scenthound.errors import InputError

MAX_ATOMS = 500
# Checked before parsing, whose cost grows faster than the text.
MAX_SMILES_LENGTH = 4_000

_PROBLEMS = {
    "AtomValenceException": "an atom has too many bonds",
    "AtomKekulizeException": "an aromatic atom lies outside any ring",
    "KekulizeException": "an aromatic ring is impossible as written",
}


@dataclass(frozen=True)
class Structure:
    """A blank cell has neither `smiles` nor a `problem`."""

    smiles: str = ""  # canonical
    identity: str = ""  # equal for the same molecule, stereochemistry aside
    fragments: int = 0  # above 1 for a salt or a mixture
    problem: str = ""


def _parser(sanitize: bool) -> Chem.SmilesParserParams:
    parser = Chem.SmilesParserParams()
    # Otherwise a stray space ends the molecule, and the rest is taken for its name.
    parser.parseName = False
    parser.sanitize = parser.removeHs = sanitize
    return parser


_STRICT, _LENIENT = _parser(sanitize=True), _parser(sanitize=False)


def read_molecule(smiles: str) -> Chem.Mol:
    """The molecule, or an InputError whose message completes “This structure is unusable: …”."""
    text = smiles.strip()
    if len(text) > MAX_SMILES_LENGTH:
        raise InputError(f"it is longer than {MAX_SMILES_LENGTH:,} characters")
    if not text or not text.isascii() or not text.isprintable():
        raise InputError("it is not valid SMILES")
    if "*" in text:
        raise InputError("it has an unspecified atom (*)")
    with rdBase.BlockLogs():
        molecule = Chem.MolFromSmiles(text, _STRICT)
        if molecule is None:
            raise InputError(_diagnose(text))
    if molecule.GetNumAtoms() > MAX_ATOMS:
        raise InputError(f"it has more than {MAX_ATOMS} atoms")
    return molecule


def _diagnose(text: str) -> str:
    unchecked = Chem.MolFromSmiles(text, _LENIENT)
    found = [] if unchecked is None else Chem.DetectChemistryProblems(unchecked)
    return _PROBLEMS.get(found[0].GetType() if found else "", "it is not valid SMILES")


def parse_structures(smiles: Iterable[str]) -> list[Structure]:
    texts = list(smiles)
    parsed = {text: _parse(text) for text in set(texts)}
    return [parsed[text] for text in texts]


def has_stereo(smiles: str) -> bool:
    """If not, a canonical SMILES is its molecule's identity too."""
    return any(mark in smiles for mark in "@/\\")


def _parse(text: str) -> Structure:
    if not text.strip():
        return Structure()
    try:
        molecule = read_molecule(text)
    except InputError as error:
        return Structure(problem=str(error))
    if ":" in text:  # atom numbers, left by a reaction editor
        for atom in molecule.GetAtoms():
            atom.SetAtomMapNum(0)
    canonical = identity = Chem.MolToSmiles(molecule)
    if has_stereo(canonical):
        Chem.RemoveStereochemistry(molecule)
        with rdBase.BlockLogs():
            identity = Chem.MolToSmiles(Chem.RemoveHs(molecule))
    return Structure(canonical, identity, fragments=canonical.count(".") + 1)


def scaffold_key(smiles: str) -> str:
    """The rings and the chains between them (Bemis and Murcko), as SMILES.

    It is "" for a molecule without rings, and for a missing or unusable structure.
    """
    try:
        molecule = read_molecule(smiles)
    except InputError:
        return ""
    return str(MurckoScaffold.MurckoScaffoldSmiles(mol=molecule, includeChirality=False))
