"""Draws a molecule as SVG, with the atoms that a rule counts marked."""

from collections.abc import Iterable
from itertools import combinations

from rdkit import Chem
from rdkit.Chem.Draw import rdMolDraw2D

from scenthound.datasets.chemistry.colours import mark_colour
from scenthound.datasets.chemistry.descriptors import counted_atoms
from scenthound.datasets.chemistry.structures import read_molecule
from scenthound.datasets.dataset import Column
from scenthound.errors import InputError

MAX_DRAWN_ATOMS = 200
WIDTH, HEIGHT = 240, 170


def draw(smiles: str, marked_columns: Iterable[Column] = ()) -> str:
    """The n-th column is marked in the n-th colour; the first to count an atom keeps it.

    A structure that cannot be drawn gives a picture that says so. No user text is in the SVG.
    """
    try:
        graph = read_molecule(smiles)
    except InputError:
        return _notice("no structure")
    if graph.GetNumAtoms() > MAX_DRAWN_ATOMS:
        return _notice("too large to draw")

    atoms: dict[int, tuple[float, ...]] = {}
    bonds: dict[int, tuple[float, ...]] = {}
    for place, column in enumerate(marked_columns):
        colour = tuple(part / 255 for part in bytes.fromhex(mark_colour(place)[1:]))
        for group in counted_atoms(graph, column):
            atoms = dict.fromkeys(group, colour) | atoms
            bonds = dict.fromkeys(_bonds_within(graph, group), colour) | bonds

    canvas = rdMolDraw2D.MolDraw2DSVG(WIDTH, HEIGHT)
    options = canvas.drawOptions()
    options.clearBackground = False
    options.bondLineWidth = 1.4
    options.fixedBondLength = 26
    options.minFontSize = 10
    options.useBWAtomPalette()  # colour means “counted”, and nothing else
    rdMolDraw2D.PrepareAndDrawMolecule(
        canvas,
        graph,
        highlightAtoms=list(atoms),
        highlightAtomColors=atoms,
        highlightBonds=list(bonds),
        highlightBondColors=bonds,
    )
    canvas.FinishDrawing()
    svg: str = canvas.GetDrawingText()
    return svg[svg.index("<svg") :]


def _bonds_within(graph: Chem.Mol, atoms: Iterable[int]) -> list[int]:
    between = (graph.GetBondBetweenAtoms(*pair) for pair in combinations(atoms, 2))
    return [bond.GetIdx() for bond in between if bond is not None]


def _notice(text: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}"><text x="50%" y="50%" text-anchor="middle" '
        f'font-family="sans-serif" font-size="14" fill="#666">{text}</text></svg>'
    )
