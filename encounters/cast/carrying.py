"""Wounds that last from one fight to the next, by the GM's choice."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from characters.models import Campaign, Hero
from encounters import stored
from encounters.access import Visitor
from encounters.models import Carried, Encounter
from encounters.storage import journal
from encounters.storage.reading import as_prepared
from encounters.systems import TRACKER_PLUGINS
from encounters.tracker.joining import carried_by, conditions_in
from rules.engine.fight.state import AnyFight
from weghero_site.common.transactions import wide_change

Conditions = Mapping[str, Any]  # by the hero's reference


@dataclass(frozen=True, slots=True)
class Aftermath:
    hero: Hero
    condition: Any  # as they would start the next fight, or None if they heal
    words: str  # empty if nothing would last
    encounter: Encounter | None = None
    early_words: str = ""  # as release 0.1.0 stored them

    def healed(self) -> "Aftermath":
        return Aftermath(self.hero, None, "", self.encounter)

    def as_stored(self) -> dict[str, Any]:
        condition = "" if self.condition is None else stored.dump(self.condition)
        return {"format": stored.FORMAT, "condition": condition, "words": self.words}


def aftermath(encounter: Encounter, fight: AnyFight) -> list[Aftermath]:
    """What the fight would leave on each hero of the party who fought."""
    system = TRACKER_PLUGINS[encounter.system].engine
    fought = {each.source: each for each in reversed(fight.combatants.values())}
    found = []
    for hero in encounter.campaign.heroes.filter(reference__in=fought, gms_own=False):
        combatant = fought[hero.reference]
        sheet = fight.sheets[combatant.sheet]
        condition = system.carried(sheet, combatant.condition)
        fresh, lasting = (
            system.status(fight, replace(combatant, condition=each, effects=()))
            for each in (system.fresh(sheet), condition)
        )
        meters = [meter for meter in lasting.meters if meter not in fresh.meters]
        tags = [tag.label for tag in lasting.tags if tag not in fresh.tags]
        words = [f"{meter.name} down to {meter.now} of {meter.most}" for meter in meters]
        early = [f"{meter.now} {meter.name}" for meter in meters]
        found.append(Aftermath(hero, condition, ", ".join(words + tags), encounter, ", ".join(early + tags)))
    return found


@wide_change()
def carry(campaign: Campaign, party: Collection[Aftermath], gm: Visitor) -> None:
    """Store what these heroes carry, in place of whatever they carried before."""
    heroes = [each.hero for each in party]
    was = carried_by(heroes, campaign.system)
    for each in party:
        choice = {"campaign": campaign, "hero": each.hero, "encounter": each.encounter}
        Carried.objects.filter(**choice).delete()
        Carried.objects.create(**choice, **each.as_stored())
    _update_prepared(campaign, was, carried_by(heroes, campaign.system), gm)


def heal(campaign: Campaign, heroes: Collection[Hero], gm: Visitor) -> None:
    """Heal these heroes between fights, so that no undo brings the wounds back."""
    carry(campaign, [Aftermath(hero, None, "") for hero in heroes], gm)


def fight_written(locked: journal.Journal, phase: str, **_: Any) -> None:
    """Undoing a fight's end takes back the wounds carried from it. Its next end decides them anew."""
    encounter, over = locked.encounter, locked.fight.over
    if over == (phase == Encounter.Phase.OVER):
        return
    party = aftermath(encounter, locked.fight)
    if over:
        for each in party:
            encounter.carried.filter(hero=each.hero).exclude(condition="").update(**each.as_stored())
    else:
        _claim_unsourced(encounter, party)
    choices = Carried.objects.filter(campaign=encounter.campaign_id)
    others = choices.standing().exclude(encounter=encounter)
    without = conditions_in(others.deciding(), encounter.system)
    with_it = conditions_in((others | choices.filter(encounter=encounter)).deciding(), encounter.system)
    was, now = (without, with_it) if over else (with_it, without)
    _update_prepared(encounter.campaign, was, now, locked.visitor)


def _claim_unsourced(encounter: Encounter, party: Collection[Aftermath]) -> None:
    """A wound that release 0.1.0 carried names no fight. It is this one's if the hero got it here."""
    unsourced = Carried.objects.filter(campaign=encounter.campaign_id, encounter=None).exclude(words="")
    unsourced = unsourced.exclude(hero__in=encounter.carried.values("hero"))
    if unsourced.exists():
        arrived = {each.hero: each.words for each in aftermath(encounter, as_prepared(encounter))}
        for each in party:
            if each.words != arrived.get(each.hero):
                unsourced.filter(hero=each.hero, words=each.early_words).update(encounter=encounter)


def _update_prepared(campaign: Campaign, was: Conditions, now: Conditions, gm: Visitor) -> None:
    """Give the changed conditions to these heroes in any fight that is prepared but not started."""
    sources = {source for source in {*was, *now} if was.get(source) != now.get(source)}

    def change(locked: journal.Journal) -> None:
        fight, combatants = locked.fight, dict(locked.fight.combatants)
        for who, each in fight.combatants.items():
            if each.source in sources and not fight.clock.round:
                condition = locked.system.recarried(
                    each.condition, was.get(each.source), now.get(each.source)
                )
                combatants[who] = replace(each, condition=condition)
        locked.rule(replace(fight, combatants=combatants))

    for encounter in campaign.encounters.filter(phase=Encounter.Phase.PREPARED):
        if any(source in encounter.snapshot for source in sources):
            journal.write(encounter.pk, gm, change)
