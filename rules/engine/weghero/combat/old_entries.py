"""What each of WEG HERO's events changed, in an entry from 0.1.0. A new kind of event needs nothing here."""

from collections.abc import Iterator

from rules.engine.fight.events import Event
from rules.engine.fight.recording import condition_changes
from rules.engine.fight.reversible import AnyChange, Appended, Counted, JoinedOrLeft, Switched
from rules.engine.weghero.combat.condition import Condition, HeroFight
from rules.engine.weghero.combat.using import in_form


def changes_in(fight: HeroFight, event: Event) -> Iterator[AnyChange]:
    who, combatant = event.who, fight.combatants[event.who]
    match event.kind:
        case "harm" | "pushed" | "extra-end":
            yield Counted(who=who, field="lost", by=event.amount)
        case "relief":
            yield Counted(who=who, field="lost", by=-event.amount)
        case "wound-unchanged" | "mended" | "felled" | "wounded":
            yield Appended(who=who, field="marks", key=event.ref)
        case "treated":
            yield Switched(who=who, field="treated", key=event.ref, after=True)
        case "charges" if event.amount:
            yield Counted(who=who, field="used", key=event.ref, by=event.amount)
        case "daunted" if event.other:
            yield Counted(who=event.other, field="tried_unseen", key=who, by=1)
        case "daunted":
            yield Counted(who=who, field="daunted", by=1)
        case "changes-form":
            sheet = fight.sheets[combatant.sheet]
            was, now = (in_form(sheet, Condition(), form) for form in (event.ref, event.detail))
            yield from condition_changes(who, was, now)
        case "broken":
            yield JoinedOrLeft(who=who, after=False)
            if combatant.owner:
                yield Switched(who=combatant.owner, field="on", key=combatant.condition.made_by, before=True)
