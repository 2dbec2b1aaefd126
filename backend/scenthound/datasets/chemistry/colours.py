"""The colours of marked atoms, which a page can name without RDKit."""

# Tints of Okabe and Ito's colours, which colour-blind readers can tell apart.
MARK_COLOURS = ("#f5c766", "#9ad2f2", "#7fcfb9", "#e3b4ce", "#f5ee8e")


def mark_colour(place: int) -> str:
    return MARK_COLOURS[place % len(MARK_COLOURS)]
