"""The descriptors that count a substructure: one per distinct set of matching atoms."""

from typing import NamedTuple


class Substructure(NamedTuple):
    name: str
    smarts: str
    definition: str


class Family(NamedTuple):
    name: str
    # Molecules that do not match this cannot match any member, which saves most of the searching.
    needs: str
    members: tuple[Substructure, ...]


def _family(name: str, needs: str, *members: tuple[str, str, str]) -> Family:
    return Family(name, needs, tuple(Substructure(*member) for member in members))


# A carbonyl carbon whose other neighbour is carbon or hydrogen.
_ACYL = "[#6X3;$([#6][#6]),$([#6]:[#6]),H1](=O)"
_ALKYL = "[#6;!$([#6]=[O,S,N])]"
_ETHER_O = f"[OX2;$(O({_ALKYL}){_ALKYL})]"
_ESTER = "C(=O)(O[#6])"  # from its carbonyl carbon
_PHENYL = "c1[cH][cH][cH][cH][cH]1"
_CH2 = "[CX4H2;!R]"

# fmt: off
FAMILIES = (
    _family(
        "atoms", "*",
        ("carbon atoms", "[#6]", "Carbon atoms."),
        ("oxygen atoms", "[#8]", "Oxygen atoms."),
        ("nitrogen atoms", "[#7]", "Nitrogen atoms."),
        ("sulfur atoms", "[#16]", "Sulfur atoms."),
        ("halogen atoms", "[F,Cl,Br,I]", "Fluorine, chlorine, bromine and iodine atoms."),
        ("heteroatoms", "[!#6;!#1]", "Atoms other than carbon and hydrogen."),
    ),
    _family(
        "carbon skeleton", "*",
        ("rotatable bonds", "[!D1;!$(*#*)]-!@[!D1;!$(*#*)]",
         "Single bonds outside rings, except those to an end atom or next to a triple bond."),
        ("sp3 carbons", "[CX4]", "Carbons with four single bonds."),
        ("sp2 carbons", "[#6X3]", "Carbons with three neighbours, aromatic ones included."),
        ("sp carbons", "[CX2]", "Carbons with a triple bond or two double bonds."),
        ("methyl groups", "[CX4H3]", "CH3 groups, on any atom."),
        ("chain CH2 groups", "[CX4H2;!R]", "Saturated CH2 groups outside rings."),
        ("ring CH2 groups", "[CX4H2;R]", "Saturated CH2 groups within rings."),
        ("tertiary carbons", "[CX4H1]([#6])([#6])[#6]", "CH bonded to three carbons."),
        ("quaternary carbons", "[CX4]([#6])([#6])([#6])[#6]", "Carbons bonded to four carbons."),
        ("gem-dimethyl groups", "[CX4H0;!$(C([CH3])([CH3])[CH3])]([CH3])[CH3]",
         "Saturated carbons with exactly two methyl groups and no hydrogen."),
        ("isopropyl groups", "[CX4H1;!$(C([CH3])([CH3])[CH3])]([CH3])[CH3]", "CH(CH3)2 groups."),
        ("tert-butyl groups", "[CX4D4]([CH3])([CH3])[CH3]", "C(CH3)3 groups."),
        ("isobutyl groups", "[CX4H2;!R;$(C[CH]([CH3])[CH3])]",
         "CH2CH(CH3)2 groups, as in isobutyl and isoamyl esters."),
        ("pentyl tails", f"[CH3;$(C{_CH2 * 4})]", "Methyl groups that end four or more chain CH2."),
        ("octyl tails", f"[CH3;$(C{_CH2 * 7})]", "Methyl groups that end seven or more chain CH2."),
    ),
    _family(
        "unsaturation", "*",
        ("double bonds", "*=*", "Double bonds between any atoms, outside aromatic rings."),
        ("triple bonds", "*#*", "Triple bonds between any atoms."),
        ("alkenes", "C=C", "Carbon–carbon double bonds, outside aromatic rings."),
    ),
    _family(
        "unsaturation", "C=C",
        ("ring alkenes", "C=@C", "Carbon–carbon double bonds within non-aromatic rings."),
        ("terminal alkenes", "[CH2]=C", "C=CH2 groups."),
        ("conjugated dienes", "C=CC=C", "Pairs of alkenes joined by one single bond."),
        ("prenyl groups", "[CX3;$(C([CH3])([CH3])=[CH])]", "(CH3)2C=CH groups, as in geraniol."),
        ("chain alkenes", "[CH;!R]=[CH;!R;$(C[CX4])]",
         "CH=CH groups outside rings and next to a saturated carbon, as in leaf alcohol."),
    ),
    _family(
        "rings", "[R]",
        ("ring atoms", "[R]", "Atoms that lie in a ring."),
        ("fused atoms", "[x3,x4]", "Atoms where rings meet: those with three or four ring bonds."),
        ("ring methyl groups", "[CH3;$(C[R])]", "Methyl groups bonded to a ring atom."),
        ("p-menthane skeletons", "[C;!R;$(C(~[CD1])(~[CD1])~C1~C~C~C(~[CD1])~C~C~1)]",
         "Non-aromatic six-rings with three carbons opposite one, as in menthol and limonene."),
        ("ionone rings", "[CX4;$(C1([CH3])([CH3])C([#6])~C(~[CD1])~C~C~C1)]",
         "2,6,6-Trimethylated six-rings with a carbon at position 1, as in ionones."),
    ),
    _family(
        "aromatic", "a",
        ("aromatic atoms", "a", "Atoms in aromatic rings."),
        ("benzene rings", "c1ccccc1", "Aromatic rings of six carbons, fused or not."),
        ("aromatic CH groups", "[cH]", "Aromatic carbons that carry a hydrogen."),
        ("substituted aromatic carbons", "[cH0]", "Aromatic carbons that carry no hydrogen."),
        ("aryl quaternary carbons", "[CX4;$(C(c)([#6])([#6])[#6])]",
         "Carbons bonded to an aromatic carbon and three more, as in tert-butylbenzene."),
        ("phenyl groups", f"[c;$({_PHENYL})]", "Benzene rings with a single substituent."),
        ("benzyloxy groups", f"[CH2;$(C([OX2]){_PHENYL})]", "PhCH2O groups, as in benzyl acetate."),
        ("phenethyloxy groups", f"[CX4;$(C([OX2])[CH2]{_PHENYL})]",
         "PhCH2–C–O groups, as in phenethyl alcohol and its esters."),
        ("phenylacetyl groups", f"[CX3;$(C(=O)[CH2]{_PHENYL})]",
         "PhCH2C=O groups, as in phenylacetates and phenylacetaldehyde."),
        ("cinnamyl groups", f"[CX3;$(C({_PHENYL})=C[#6]~[#8])]",
         "PhC=C–C–O groups, as in cinnamyl alcohol, cinnamaldehyde and cinnamates."),
        ("furan rings", "o1cccc1", "Aromatic rings of one oxygen and four carbons."),
        ("phenols", "[OX2H]c", "OH groups on an aromatic carbon."),
        ("aryl methoxy groups", "[CH3][OX2;$(Oc)]", "OCH3 groups on an aromatic carbon."),
        ("ortho-alkoxyphenols", "[OX2H]cc[OX2;$(O[CX4])]",
         "Phenols with an alkoxy group on the next carbon, as in guaiacol and vanillin."),
        ("coumarins", "O=c1ccc2ccccc2o1", "Coumarin ring systems."),
    ),
    _family(
        "carbonyl groups", "[#6]=O",
        ("carbonyl groups", "[#6X3]=O", "C=O groups of every kind."),
        ("aldehydes", "[CX3;$([CH1][#6]),H2]=O", "CHO groups on carbon; formates do not count."),
        ("aromatic aldehydes", "[CX3H1;$(Cc)]=O", "CHO groups on an aromatic carbon."),
        ("ketones", "[#6X3;$([#6]([#6])[#6])]=O", "C=O groups between two carbons."),
        ("ring ketones", "[#6X3;R;$([#6]([#6])[#6])]=O", "Ketones whose carbon lies in a ring."),
        ("aryl ketones", "[CX3;$(C(c)[#6])]=O", "Ketones on an aromatic carbon."),
        ("enones", "C=C[CX3;$(C([#6])[#6])]=O", "Alkenes conjugated with a ketone."),
        ("enals", "C=C[CX3H1]=O", "Alkenes conjugated with an aldehyde."),
        ("alpha-diketones", "O=[CX3;$(C([#6])[#6])][CX3;$(C([#6])[#6])]=O",
         "Pairs of adjacent ketones (1,2-diketones), as in diacetyl."),
        ("enolones", "[OX2H;$(O[#6X3](=,:[#6])[#6]=O);!$(Oc1ccccc1)]",
         "Enol OH groups next to a C=O, as in maltol and furaneol."),
        ("carboxylic acids", f"{_ACYL}[OX2H]", "COOH groups."),
    ),
    _family(
        "esters", "O=[#6][#8]",
        ("esters", f"{_ACYL}[#8X2;$([#8]([#6]){_ALKYL})]", "Carboxylic esters, lactones included."),
        ("acetates", f"[CH3]C(=O)[OX2;$(O(C){_ALKYL})]", "Esters of acetic acid."),
        ("formates", "[CX3H1](=O)O[#6]", "Esters of formic acid."),
        ("butyrates", f"[CX3;$({_ESTER}[CH2][CH2][CH3]),$({_ESTER}[CH]([CH3])[CH3])]",
         "Esters of butyric or isobutyric acid."),
        ("valerates", f"[CX3;$({_ESTER}[CH2][CH2][CH2][CH3]),$({_ESTER}[CH2][CH]([CH3])[CH3]),"
         f"$({_ESTER}[CH]([CH3])[CH2][CH3])]",
         "Esters of valeric, isovaleric or 2-methylbutyric acid."),
        ("salicylates", f"[CX3;$({_ESTER}cc[OX2H])]", "Esters of salicylic acid."),
        ("anthranilates", f"[CX3;$({_ESTER}cc[N+0])]", "Esters of anthranilic acid."),
        ("allyl esters", f"{_ACYL}O[CH2][CH]=[CH2]", "Esters of allyl alcohol."),
        ("methyl esters", f"{_ACYL}O[CH3]", "Esters of methanol."),
        ("ethyl esters", f"{_ACYL}O[CH2][CH3]", "Esters of ethanol."),
        ("aromatic esters", f"[CX3;$(Cc)](=O)[OX2;$(O(C){_ALKYL})]",
         "Esters whose C=O is on an aromatic carbon, as in benzoates."),
        ("lactones", f"{_ACYL}@[#8X2;$([#8]([#6]){_ALKYL})]", "Esters within a ring."),
        ("gamma-lactones", f"O=[#6]1[#8]{_ALKYL}~[#6]~[#6]1", "Five-membered lactones."),
        ("delta-lactones", f"O=[#6]1[#8]{_ALKYL}~[#6]~[#6]~[#6]1", "Six-membered lactones."),
    ),
    _family(
        "alcohols and ethers", "[OX2H]",
        ("alcohols", "[OX2H][CX4]", "OH groups on a saturated carbon."),
        ("primary alcohols", "[OX2H][CX4;H2,H3]", "CH2OH groups, and methanol."),
        ("secondary alcohols", "[OX2H][CX4H1]", "OH groups on a saturated CH."),
        ("tertiary alcohols", "[OX2H][CX4H0]", "OH groups on a saturated carbon without hydrogen."),
    ),
    _family(
        "alcohols and ethers", "[OX2H0]",
        ("ethers", _ETHER_O, "Oxygens between two carbons; esters and furans do not count."),
        ("cyclic ethers", f"[R;{_ETHER_O[1:]}", "Ethers whose oxygen lies in a ring."),
        ("epoxides", "O1CC1", "Rings of one oxygen and two carbons."),
        ("acetals", f"[CX4]({_ETHER_O}){_ETHER_O}", "Pairs of ether oxygens on one carbon."),
    ),
    _family(
        "sulfur groups", "[#16]",
        ("thiols", f"[SX2H]{_ALKYL}", "SH groups on carbon."),
        ("sulfides", f"[SX2;$(S({_ALKYL}){_ALKYL})]",
         "Sulfurs between two carbons; thioesters and aromatic sulfur do not count."),
        ("disulfides", "[SX2][SX2]", "Sulfur–sulfur bonds; a trisulfide has two."),
        ("thioesters", "[CX3](=O)[SX2H0]", "C(=O)S groups, esterified."),
        ("isothiocyanates", "N=C=S", "N=C=S groups."),
        ("thiophene rings", "s1cccc1", "Aromatic rings of one sulfur and four carbons."),
        ("thiazole rings", "s1cncc1", "1,3-Thiazole rings."),
    ),
    _family(
        "nitrogen groups", "[#7]",
        ("amines", "[NX3;!$(N~[!#6;!#1]);!$(N[#6]=[O,S,N]);!$(N=*)]",
         "Amine nitrogens, anilines included; amides do not count."),
        ("amides", "[CX3](=O)[NX3]", "C(=O)N groups."),
        ("imines", "[CX3]=[NX2]", "C=N groups: Schiff bases, oximes, pyrrolines."),
        ("nitriles", "C#[NX1]", "C≡N groups."),
        ("aromatic nitro groups", "[N+;$(Nc)](=O)[O-]", "NO2 groups on an aromatic carbon."),
        ("pyrazine rings", "n1ccncc1", "Six-membered aromatic rings with two opposite nitrogens."),
        ("pyridine rings", "n1ccccc1", "Pyridine rings, quinolines included."),
        ("pyrrole rings", "n1cccc1", "Pyrrole rings, indoles included."),
    ),
)
# fmt: on
