"""The kind `reserve`."""

from collections.abc import Iterator, Sequence

from rules.engine.core.refusal import Refused
from rules.engine.core.words import counted
from rules.engine.fight.command import Command
from rules.engine.fight.effects import TimedEffect, TraitChange
from rules.engine.fight.menu import ActionField, ActionOption, Settings
from rules.engine.fight.seat import Seat
from rules.engine.megs.action import MAX_APS
from rules.engine.megs.combat.condition import (
    MegsCombatant,
    MegsDraft,
    MegsFight,
    aps_of,
    block_of,
    of_kind,
    power_named,
    powers_of,
)
from rules.engine.megs.combat.kinds import PowerKind, register
from rules.engine.megs.combat.phases import SetPower, is_set_for_now, setting_of
from rules.engine.megs.sheet.block import ATTRIBUTES, Ability
from rules.engine.megs.sheet.play import Kind

SHARED = "shared"
_FIELD = "share-"


def fed_by(fight: MegsFight, user: MegsCombatant, reserve: Ability) -> dict[str, str]:
    """The name of each trait that it can add to. No reserve adds to a reserve."""
    block = block_of(fight, user)
    reserves = {each.id for each in of_kind(block, Kind.RESERVE)}
    powers = {each.id: each.name for each in block.powers if each.id not in reserves}
    traits = {str(key): key.upper() for key in ATTRIBUTES} | powers
    return {key: name for key, name in traits.items() if key in reserve.adds_to} or traits


class ShareOut(SetPower, frozen=True, kw_only=True):
    shares: tuple[TraitChange, ...]

    def perform(self, draft: MegsDraft) -> None:
        user, fight = draft.present(self.who), draft.fight
        reserve = power_named(fight, user, Kind.RESERVE, self.using)
        names, most = fed_by(fight, user, reserve), aps_of(fight, user, reserve.id)
        if not all(each.trait in names and each.amount > 0 for each in self.shares):
            raise Refused(f"{reserve.name} adds only to {', '.join(names.values())}.")
        if not 0 < (total := sum(each.amount for each in self.shares)) <= most:
            raise Refused(
                f"Share out up to {counted(most, 'AP')}" + (f": that is {total}." if total else ".")
            )
        detail = ", ".join(f"{names[each.trait]} +{each.amount}" for each in self.shares)
        shared = TimedEffect(
            SHARED, reserve.name, detail, changes=self.shares, helpful=True, power=reserve.id, stacks=True
        )
        self.put_on(draft, shared)


def end_what_is_overdrawn(draft: MegsDraft, user: MegsCombatant) -> None:
    """A reserve that has been weakened below its shares must be shared out anew."""
    for shared in user.effects:
        if shared.kind == SHARED and shared.weight > aps_of(draft.fight, user, shared.power):
            draft.end_effect(user.id, shared)


@register
class Reserve(PowerKind):
    key = Kind.RESERVE

    def options(self, fight: MegsFight, actor: MegsCombatant, seat: Seat) -> Iterator[ActionOption]:
        for each in powers_of(fight, actor, Kind.RESERVE):
            if not is_set_for_now(fight, actor, SHARED, each.id):
                yield ActionOption(
                    self.option_key(each.id),
                    each.name,
                    "Share out",
                    dice=str(aps_of(fight, actor, each.id)),
                    notes=("Takes no action. The shares last until they are changed",),
                    handy=True,
                    rule="megs-kind-reserve",
                )

    def fields(
        self, fight: MegsFight, actor: MegsCombatant, option: ActionOption, seat: Seat
    ) -> Iterator[ActionField]:
        reserve = power_named(fight, actor, Kind.RESERVE, self.rest_of(option))
        shared = setting_of(actor, SHARED, reserve.id)
        now = {each.trait: each.amount for each in shared.changes} if shared else {}
        for key, name in fed_by(fight, actor, reserve).items():
            yield ActionField(_FIELD + key, f"{name} +", "number", now.get(key, ""), most=MAX_APS)

    def command(
        self, fight: MegsFight, who: str, option: ActionOption, targets: Sequence[str], settings: Settings
    ) -> Command:
        shares = tuple(TraitChange(name.removeprefix(_FIELD), aps) for name, aps in settings.items() if aps)
        return ShareOut(who=who, using=self.rest_of(option), shares=shares)
