"""All that a character can use, in one shape: their own powers and skills, and what their gadgets have."""

from collections.abc import Callable, Collection, Hashable, Iterator
from functools import cached_property
from typing import Any, TypeVar

from msgspec.structs import replace

from rules.engine.core.caches import MB, SizedCache, json_size
from rules.engine.fight.effects import TimedEffect
from rules.engine.megs.sheet.block import Ability, AttackKind, Gadget, SavedAttack, StatBlock
from rules.engine.megs.sheet.play import UNTAGGED, Kind, Play
from rules.engine.megs.sheet.unlisted import by_name

Effects = Collection[TimedEffect]

# The kinds of effect that put abilities out of use. Their `changes` name those, and take all their APs.
SWITCHED_OFF, BURNT_OUT, FAILED, TAKEN, BROKEN = "switched-off", "burnt-out", "failed", "taken", "broken"
OUTAGES = (SWITCHED_OFF, BURNT_OUT, FAILED, TAKEN, BROKEN)
_IDLE = Play()
_ANSWERS_KEPT = 128  # for each sheet
T = TypeVar("T")


def play_of(ability: Ability | None) -> Play:
    return ability.play or _IDLE if ability else _IDLE


class SheetIndex:
    """A sheet's abilities, listed once, since each value of each attack looks through them.

    A sheet never changes but cannot be hashed, so two of these are equal if they are of the very same one.
    """

    def __init__(self, block: StatBlock) -> None:
        self.block, self.size = block, json_size(block)
        self._answers: dict[Hashable, Any] = {}

    def answer(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(self, *arguments)`. It is kept here, so that it goes when the sheet does."""
        key = work, arguments
        found: T | None = self._answers.get(key)
        if found is None:
            if len(self._answers) >= _ANSWERS_KEPT:
                self._answers.clear()
            found = self._answers[key] = work(self, *arguments)
        return found

    def __hash__(self) -> int:
        return id(self.block)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SheetIndex) and other.block is self.block

    @cached_property
    def abilities(self) -> tuple[Ability, ...]:
        return (
            *(each if each.play else by_name(each, is_skill=False) for each in self.block.powers),
            *(each if each.play else by_name(each, is_skill=True) for each in self.block.skills),
            *(each for gadget in self.block.gadgets for each in _parts(gadget)),
        )

    @cached_property
    def by_id(self) -> dict[str, Ability]:
        return {each.id: each for each in self.abilities}

    @cached_property
    def by_kind(self) -> dict[Kind, tuple[Ability, ...]]:
        kinds = {kind for each in self.abilities for kind in play_of(each).kinds}
        return {kind: tuple(each for each in self.abilities if kind in play_of(each).kinds) for kind in kinds}

    @cached_property
    def attacks(self) -> tuple[SavedAttack, ...]:
        return tuple(_power_attacks(self.block))

    @cached_property
    def gadgets(self) -> dict[str, Gadget]:
        return {key: gadget for gadget in self.block.gadgets for key in gadget.usable()}


# An index holds its sheet, so no other sheet can have that id meanwhile.
_indexes = SizedCache[SheetIndex](128, 12 * MB)


def index_of(block: StatBlock) -> SheetIndex:
    if (index := _indexes.get(id(block))) is None:
        index = SheetIndex(block)
        _indexes.put(id(block), index, index.size)
    return index


def usable(block: StatBlock) -> tuple[Ability, ...]:
    return index_of(block).abilities


def _parts(gadget: Gadget) -> Iterator[Ability]:
    """A bare EV is an attack, and an attribute that its user may use is a substitute."""
    names = gadget.usable()
    if gadget.ev:
        play = Play(
            kinds=(Kind.ATTACK,),
            against=AttackKind.PHYSICAL,
            uses="ev",
            range="normal" if gadget.range else "special" if gadget.shots else "touch",
        )
        yield Ability(id=gadget.id_of("ev"), name=gadget.name, aps=gadget.ev, play=play)
    for key in filter(gadget.stat, gadget.substitutes):
        name, aps = names[gadget.id_of(key)]
        play = Play(kinds=(Kind.SUBSTITUTE,), replaces=(key,))
        yield Ability(id=gadget.id_of(key), name=name, aps=aps, play=play)
    for each in gadget.abilities:
        yield replace(each, name=names[each.id][0])


def having(block: StatBlock, kind: Kind) -> tuple[Ability, ...]:
    return index_of(block).by_kind.get(kind, ())


def ability_of(block: StatBlock, key: str) -> Ability | None:
    return index_of(block).by_id.get(key)


def gadget_of(block: StatBlock, key: str) -> Gadget | None:
    """The gadget that has this ability."""
    return index_of(block).gadgets.get(key) if block.gadgets else None


def in_hand(block: StatBlock, effects: Effects) -> list[Gadget]:
    """The gadgets that are neither taken away nor broken."""
    lost = {each.power for each in effects if each.kind in (TAKEN, BROKEN)}
    return [each for each in block.gadgets if each.id not in lost]


def outage(key: str, effects: Effects) -> TimedEffect | None:
    """What has put this ability out of use, if anything has."""
    return next((e for e in effects if e.kind in OUTAGES and any(c.trait == key for c in e.changes)), None)


def aps_now(ability: Ability, effects: Effects) -> int | None:
    """None if it is out of use, or effects have taken all of its APs."""
    if not effects:
        return ability.aps
    aps = ability.aps + sum(c.amount for e in effects for c in e.changes if c.trait == ability.id)
    return None if (aps <= 0 and aps != ability.aps) or outage(ability.id, effects) else aps


def strongest_first(block: StatBlock, kind: Kind, effects: Effects) -> list[tuple[int, Ability]]:
    """Those of this kind that have any APs just now, each with those."""
    return index_of(block).answer(_strongest_first, kind, tuple(effects))


def _strongest_first(
    index: SheetIndex, kind: Kind, effects: tuple[TimedEffect, ...]
) -> list[tuple[int, Ability]]:
    ready = [(aps, each) for each in index.by_kind.get(kind, ()) if (aps := aps_now(each, effects))]
    return sorted(ready, key=lambda pair: -pair[0])


def power_attacks(block: StatBlock) -> tuple[SavedAttack, ...]:
    return index_of(block).attacks


def _power_attacks(block: StatBlock) -> list[SavedAttack]:
    """One for each power that is aimed at someone, with its id, unless a saved attack takes its place."""
    saved = {each.ev for each in block.attacks}
    return [
        SavedAttack(
            id=power.id,
            name=power.name,
            kind=play.against or AttackKind.PHYSICAL,
            av=power.id if play.uses == "av+ev" else _own_av(gadget_of(block, power.id)),
            ev=power.id,
            killing=play.killing,
        )
        for power in usable(block)
        if (play := play_of(power)).uses and not (power.id in saved and Kind.ATTACK in play.kinds)
    ]


def _own_av(gadget: Gadget | None) -> str:
    return gadget.id_of("av") if gadget and gadget.av else ""


def power_behind(block: StatBlock, attack: SavedAttack) -> Ability | None:
    """The aimed power whose settings an attack has: the one that it is, or an attack power as its EV."""
    if not (attack.ev and block.resolved):
        return None
    own, as_ev = ability_of(block, attack.id), ability_of(block, attack.ev)
    return own if play_of(own).uses else as_ev if Kind.ATTACK in play_of(as_ev).kinds else None


def is_melee(block: StatBlock, attack: SavedAttack) -> bool:
    """Whether it is physical and made within reach: with a power that must touch, or else with STR."""
    if attack.kind is not AttackKind.PHYSICAL:
        return False
    if power := power_behind(block, attack):
        return play_of(power).range in ("self", "touch")
    return attack.ev in ("", "str") or any(each.id == attack.ev for each in block.skills)


def tags_of(kind: AttackKind, power: Ability | None = None) -> tuple[str, ...]:
    return play_of(power).tags or (UNTAGGED,) * (kind is AttackKind.PHYSICAL)
