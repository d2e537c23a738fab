"""What a hero's owner is told after moving it."""

from collections.abc import Iterator

from characters.models import Hero
from characters.systems.weghero.linked.payers import links_in
from characters.systems.weghero.stored import document_of
from rules.engine.weghero.sheet.options import WAIVERS


def notes(was: Hero, now: Hero) -> Iterator[str]:
    before, after = document_of(was), document_of(now)
    if links_in([before]) - links_in([after]):
        yield "Its hidden sheets stay hidden, so it no longer links to them. Its price is the same."
    if before.experience != after.experience:
        yield (
            f"Experience in {now.campaign} is its GM’s to award. "
            f"{now} came with {before.experience}, and has {after.experience or 'none'} here."
        )
    if lost := [WAIVERS[each] for each in before.waivers if each not in after.waivers]:
        yield f"Waivers in {now.campaign} are its GM’s to give, so {now} is without: {', '.join(lost)}."
