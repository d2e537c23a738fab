"""What an attack's roll does to one target."""

from rules.engine.core.words import counted
from rules.engine.fight.board import terrain
from rules.engine.megs.action import ActionResult
from rules.engine.megs.combat import harm, impacts, strain
from rules.engine.megs.combat.aim import Aim
from rules.engine.megs.combat.condition import MegsDraft, block_of
from rules.engine.megs.combat.kinds import Landing
from rules.engine.megs.combat.maneuvers import PULLED, TAKE_AWAY
from rules.engine.megs.sheet.block import AttackKind, Gadget
from rules.engine.megs.sheet.usable import BROKEN, TAKEN, play_of
from rules.engine.megs.sheet.values import weight_of


def strike(draft: MegsDraft, aimed: Aim, result: ActionResult, target: str) -> None:
    who, kind = aimed.who, aimed.attack.kind
    if not result.success:
        draft.log("missed", target, other=who)
        return
    draft.log("hit" if result.raps else "no-damage", target, other=who, what=result.words)
    if not result.raps:
        return
    if aimed.gadget:
        _strike_gadget(draft, aimed, aimed.gadget, result.raps, target)
    elif aimed.landing and aimed.power:
        aimed.landing.land(draft, Landing(who, target, aimed.power, kind, result.raps, aimed.weakens))
    else:
        _damage(draft, aimed, result, target)


def _damage(draft: MegsDraft, aimed: Aim, result: ActionResult, target: str) -> None:
    who, pool = aimed.who, aimed.attack.kind.attributes[2]
    drains = play_of(aimed.power).drains
    raps = harm.land(draft, target, pool, result.raps, killing=aimed.killing, by=who, drains=drains)
    # What was drained from someone hidden would give them away.
    if drains and target != who and (draft[who].hidden or not draft[target].hidden):
        harm.change_pool(draft, who, pool, -raps)
    weight = weight_of(block_of(draft.fight, draft[target]), draft[target].effects)
    distance = min(result.shifts, aimed.ev.aps) - weight
    if aimed.attack.kind is AttackKind.PHYSICAL and distance > 0:
        _knock_back(draft, aimed, target, distance)
    if draft.fight.board:
        impacts.fall_if_unsupported(draft, target, killing=aimed.killing, by=who)


def _knock_back(draft: MegsDraft, aimed: Aim, target: str, aps: int) -> None:
    """On a board, a pulled punch moves nobody, and whoever is carried or riding stays put."""
    if not draft.fight.board:
        draft.log("knockback", target, other=aimed.who, what=counted(aps, "AP"))
    elif aimed.maneuver != PULLED and not (draft[target].removed or draft[target].footing.carried_by):
        away_from = aimed.layout.source if aimed.layout else terrain.position(draft[aimed.who])
        if aimed.layout and away_from == draft[target].footing.at:
            away_from = aimed.layout.origin
        impacts.knock_back(draft, target, away_from, aps, killing=aimed.killing, by=aimed.who)


def raps_to_strip(aimed: Aim, gadget: Gadget) -> int:
    """Any RAPs take a gadget away. It keeps no damage, so to break it takes all of its BODY at once."""
    return 1 if aimed.maneuver == TAKE_AWAY else max(1, gadget.stat("body"))


def _strike_gadget(draft: MegsDraft, aimed: Aim, gadget: Gadget, raps: int, target: str) -> None:
    strain.show(draft, target, gadget)
    if raps < raps_to_strip(aimed, gadget):
        draft.log("gadget-holds", target, what=gadget.name)
        return
    kind, words = (TAKEN, "is taken away") if aimed.maneuver == TAKE_AWAY else (BROKEN, "is broken")
    label = f"{gadget.name} {words}"
    strain.put_out_of_use(draft, target, kind, label, gadget.usable(), power=gadget.id, obvious=True)
    draft.log("gadget-lost", target, what=label)
    if draft.fight.board:
        impacts.fall_if_unsupported(draft, target, killing=aimed.killing, by=aimed.who)
