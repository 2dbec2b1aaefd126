"""The descriptors that are no plain count of a substructure: size, polarity and rings."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from rdkit import Chem
from rdkit.Chem import rdMolDescriptors as rd

from scenthound.datasets.chemistry.structures import MAX_ATOMS

Ring = tuple[int, ...]
_HETEROATOM = Chem.MolFromSmarts("[!#6;R]")
_UNREACHABLE = 1e6  # RDKit puts 1e8 between the fragments of a salt


class Molecule:
    """An RDKit molecule, with what several descriptors need worked out once."""

    def __init__(self, graph: Chem.Mol) -> None:
        self.graph = graph
        self.rings: Sequence[Ring] = graph.GetRingInfo().AtomRings()

    @cached_property
    def aromatic_rings(self) -> list[Ring]:
        if not self.rings:
            return []
        bond_at = self.graph.GetBondWithIdx
        return [
            ring
            for ring, bonds in zip(self.rings, self.graph.GetRingInfo().BondRings(), strict=True)
            if all(bond_at(bond).GetIsAromatic() for bond in bonds)
        ]

    @property
    def aliphatic_rings(self) -> list[Ring]:
        return [ring for ring in self.rings if ring not in self.aromatic_rings]

    @property
    def hetero_rings(self) -> list[Ring]:
        if not self.rings:
            return []
        others = set(chain(*self.graph.GetSubstructMatches(_HETEROATOM)))
        return [ring for ring in self.rings if not others.isdisjoint(ring)]

    @cached_property
    def largest_ring(self) -> int:
        return max(map(len, self.rings), default=0)

    @cached_property
    def independent_rings(self) -> int:
        fragments = len(Chem.GetMolFrags(self.graph))
        return int(self.graph.GetNumBonds() - self.graph.GetNumAtoms() + fragments)

    @property
    def length(self) -> float:
        distances = Chem.GetDistanceMatrix(self.graph)
        return float(distances[distances < _UNREACHABLE].max())

    def rings_of(self, smallest: int, largest: int) -> list[Ring]:
        return [ring for ring in self.rings if smallest <= len(ring) <= largest]

    def junctions(self, count: Callable[..., int]) -> list[int]:
        """The atoms that one of RDKit's bridgehead and spiro counters finds."""
        atoms: list[int] = []
        if len(self.rings) > 1:
            count(self.graph, atoms)
        return atoms


class Property(NamedTuple):
    name: str
    family: str
    definition: str
    value: Callable[[Molecule], float]
    atoms: Callable[[Molecule], Iterable[Sequence[int]]] = lambda _: ()


def _ring_count(name: str, definition: str, rings: Callable[[Molecule], list[Ring]]) -> Property:
    return Property(name, "rings", definition, lambda m: len(rings(m)), rings)


def _rings_of_size(size: int) -> Property:
    return _ring_count(
        f"{size}-membered rings", f"Rings of {size} atoms.", lambda m: m.rings_of(size, size)
    )


def _junctions(name: str, definition: str, count: Callable[..., int]) -> Property:
    return Property(
        name,
        "rings",
        definition,
        lambda m: len(m.junctions(count)),
        lambda m: [[atom] for atom in m.junctions(count)],
    )


# Real values are rounded, so that the order in which a SMILES lists its atoms cannot matter.
# fmt: off
PROPERTIES = (
    Property("molecular weight", "size", "Average molecular mass, in g/mol.",
             lambda m: round(rd._CalcMolWt(m.graph), 3)),
    Property("heavy atoms", "size", "Atoms other than hydrogen.",
             lambda m: m.graph.GetNumHeavyAtoms()),
    Property("hydrogen atoms", "atoms", "Hydrogen atoms.",
             lambda m: rd.CalcNumAtoms(m.graph) - m.graph.GetNumHeavyAtoms()),
    Property("bonds", "size", "Bonds between heavy atoms; a multiple bond counts once.",
             lambda m: m.graph.GetNumBonds()),
    Property("molecule length", "size", "Bonds on the shortest path between the farthest atoms.",
             lambda m: m.length),
    Property("logP", "polarity", "Octanol–water partition, estimated after Wildman and Crippen.",
             lambda m: round(rd.CalcCrippenDescriptors(m.graph)[0], 5)),
    Property("polar surface area", "polarity",
             "Topological polar surface area (TPSA) of nitrogen and oxygen, in Å².",
             lambda m: round(rd.CalcTPSA(m.graph), 2)),
    Property("H-bond donors", "polarity", "Atoms that can give a hydrogen bond.",
             lambda m: rd.CalcNumHBD(m.graph)),
    Property("H-bond acceptors", "polarity", "Atoms that can take a hydrogen bond.",
             lambda m: rd.CalcNumHBA(m.graph)),
    Property("sp3 fraction", "carbon skeleton", "The share of carbons that are saturated.",
             lambda m: round(rd.CalcFractionCSP3(m.graph), 4)),
    Property("rings", "rings", "Independent rings: the bonds to cut to leave no ring.",
             lambda m: m.independent_rings, lambda m: m.rings),
    Property("largest ring", "rings",
             "Atoms in the largest ring, not counting the rim of fused rings; 0 without a ring.",
             lambda m: m.largest_ring, lambda m: m.rings_of(m.largest_ring, m.largest_ring)),
    *map(_rings_of_size, range(3, 8)),
    _ring_count("medium rings", "Rings of 8 to 11 atoms.", lambda m: m.rings_of(8, 11)),
    _ring_count("macrocycles", "Rings of 12 atoms or more.", lambda m: m.rings_of(12, MAX_ATOMS)),
    _ring_count("aromatic rings", "Rings whose bonds are all aromatic.",
                lambda m: m.aromatic_rings),
    _ring_count("aliphatic rings", "Rings that are not aromatic.", lambda m: m.aliphatic_rings),
    _ring_count("heterocycles", "Rings with an atom other than carbon.", lambda m: m.hetero_rings),
    _junctions("bridgehead atoms", "Atoms at the ends of a bridge, as in camphor.",
               rd.CalcNumBridgeheadAtoms),
    _junctions("spiro atoms", "Atoms that are the only link between two rings.",
               rd.CalcNumSpiroAtoms),
)
# fmt: on
