"""What a conversion adds to the player's notes. Each is a paragraph that starts with one of these."""

IN_HERO = "In HERO: "
LEFT_OUT = "Left out on import:"


def players_own(notes: str) -> str:
    """The notes without what a conversion added, which is for checking the sheet and not for play."""
    paragraphs = notes.replace("\r\n", "\n").split("\n\n")
    return "\n\n".join(filter(None, map(_own, paragraphs)))


def _own(paragraph: str) -> str:
    """The player may have typed on, in the lines below."""
    first, *rest = paragraph.split("\n")
    if first.startswith(IN_HERO):
        return "\n".join(rest)
    if first == LEFT_OUT:
        return "\n".join(line for line in rest if not line.startswith("- "))
    return paragraph
