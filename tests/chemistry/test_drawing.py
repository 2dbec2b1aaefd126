from xml.etree import ElementTree

from scenthound.datasets.chemistry.colours import mark_colour
from scenthound.datasets.chemistry.descriptors import readable_descriptors
from scenthound.datasets.chemistry.drawing import draw

COLUMNS = {column.name: column for column in readable_descriptors()}
MUSCONE = "CC1CCCCCCCCCCCCC(=O)C1"


def marks(svg):
    """The colour of each marked atom."""
    shapes = ElementTree.fromstring(svg).findall("{*}ellipse")
    return [shape.get("style")[len("fill:") :][:7].lower() for shape in shapes]


def test_counted_atoms_are_marked_in_the_colour_of_their_column():
    columns = [COLUMNS[name] for name in ("ketones", "molecular weight", "largest ring")]
    found = marks(draw(MUSCONE, columns))
    assert sorted(found) == sorted([mark_colour(0)] * 2 + [mark_colour(2)] * 14)


def test_nothing_is_marked_without_a_match():
    assert marks(draw(MUSCONE, [COLUMNS["esters"]])) == []


def test_what_cannot_be_drawn_says_so_without_echoing_the_input():
    assert "too large" in draw("C" * 300)
    assert "no structure" in draw("<b>")
    assert "<b>" not in draw("<b>")
