"""Who is looking at a fight, and what they may do to it."""

from msgspec import Struct

from rules.engine.core.refusal import Refused
from rules.engine.fight.command import Command
from rules.engine.fight.draft import NOT_HERE
from rules.engine.fight.state import AnyCombatant, AnyFight, Side


class Seat(Struct, frozen=True):
    """The GM, a player with the accounts they speak for, or with neither the shared screen."""

    gm: bool = False
    players: frozenset[int] = frozenset()

    def sees(self, combatant: AnyCombatant) -> bool:
        return self.gm or not combatant.hidden or combatant.player in self.players

    def controls(self, combatant: AnyCombatant) -> bool:
        return self.gm or combatant.player in self.players

    def sees_numbers(self, fight: AnyFight, combatant: AnyCombatant) -> bool:
        """The party's numbers are open. A GM's character keeps theirs, even as an ally."""
        in_party = (combatant.party or combatant.player is not None) and combatant.side is Side.HEROES
        is_open = in_party or combatant.revealed or fight.table.open_numbers
        return self.controls(combatant) or (is_open and not combatant.hidden)

    def hands(self, fight: AnyFight) -> set[str] | None:
        """Whose rolls this seat may type. None is anyone's."""
        return None if self.gm else {each.id for each in fight.combatants.values() if self.controls(each)}

    def check(self, fight: AnyFight, command: Command) -> None:
        """Refuse what is not theirs to do. A hidden target gets the same words as one who was never there."""
        if self.gm:
            return
        combatant = fight.combatants.get(command.open_to(fight))
        if combatant is None or not self.controls(combatant):
            raise Refused("Only the GM can do that.")
        for who in command.aimed_at():
            target = fight.combatants.get(who)
            if target is None or target.removed or not self.sees(target):
                raise Refused(NOT_HERE, "targets")
        if not all(self.sees_numbers(fight, fight.combatants[who]) for who in command.examines(fight)):
            raise Refused("Only the GM can do that to someone outside the party.", "targets")
        for owner in (fight.combatants[who] for who in command.gear_unseen_on(fight)):
            if not self.sees_numbers(fight, owner):
                raise Refused(f"You have seen no such gear on {owner.name}. Ask the GM.", "targets")


GM, ONLOOKER = Seat(gm=True), Seat()
