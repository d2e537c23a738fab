"""The fight as one combatant weighs it. A side's whole strength counts as 1."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from rules.engine.fight import order
from rules.engine.fight.command import Command
from rules.engine.fight.turns import Declare
from rules.engine.forecast.playbook import standing
from rules.engine.forecast.positioning import Menace
from rules.engine.weghero.combat import perception, switching
from rules.engine.weghero.combat.condition import HeroCombatant, HeroFight, stun_left
from rules.engine.weghero.combat.guarding import SetLevels, why_levels_fixed
from rules.engine.weghero.combat.system import WEG_HERO
from rules.engine.weghero.combat.using import Switch
from rules.engine.weghero.fighter import Split
from rules.engine.weghero.tactics import worth
from rules.engine.weghero.tactics.hitting import MOST_ACTIONS
from rules.engine.weghero.tactics.loadouts import Switches
from rules.engine.weghero.tactics.matchups import Matchup, Matchups
from rules.engine.weghero.tactics.profiles import Profile, dcv_beyond_profile
from rules.engine.weghero.tactics.reaching import Reaching
from rules.engine.weghero.tactics.rehearsing import are_allowed

LEAST_THREAT = 0.05  # someone who cannot hurt me may yet hurt a friend
HARMLESS_DROP = 2  # metres


class Enemy(Struct):
    id: str
    profile: Profile
    stun: int
    dcv_levels: int
    share: float  # of their side's strength


class TurnOption(Struct, frozen=True):
    """One way to spend the turn."""

    value: float
    action: Command
    split: Split
    actions: int = 1
    on: tuple[str, ...] | None = None
    is_routine: bool = False  # the rules are known to allow it
    first: Sequence[Command] = ()  # on a board, what comes before the action, such as a free step


class Situation:
    def __init__(
        self,
        matchups: Matchups,
        fight: HeroFight,
        me: HeroCombatant,
        lethal: bool,
        board: Reaching | None = None,
    ) -> None:
        self.board = board
        self.matchups, self.fight, self.me, self.lethal = matchups, fight, me, lethal
        self.profile, self.stun = matchups.profiles.of(fight, me), stun_left(fight, me)
        self.enemies: list[Enemy] = []
        self.friends: list[HeroCombatant] = []
        for each in standing(WEG_HERO, fight):
            if each.side is me.side:
                self.friends.append(each)
                continue
            profile = matchups.profiles.of(fight, each, me)
            threat = LEAST_THREAT + matchups.rate(profile, self.profile)
            self.enemies.append(
                Enemy(each.id, profile, stun_left(fight, each), dcv_beyond_profile(each), threat)
            )
        threats = sum(enemy.share for enemy in self.enemies)
        for enemy in self.enemies:
            enemy.share /= threats
        self.share, self.actions_to_spread = 1 / len(self.friends), min(MOST_ACTIONS, len(self.enemies))

        self.may_declare = not (order.has_acted(WEG_HERO, fight, me.id) or fight.clock.cutting_in)
        self.exposed = switching.is_unanswered(fight, me)
        aloft = board is not None and board.around.height > HARMLESS_DROP
        self.switches = Switches.of(me.condition, exposed=self.exposed, aloft=aloft)
        self.may_assign = not why_levels_fixed(fight, me)
        self.declared = order.actions_declared_for(fight, me.id)
        self.may_take_one_action = self.may_declare or self.declared == 1
        held = order.action_held(fight, me.id)
        self.only_for = held.power if held else ""  # the power that has brought this extra action
        # Out of turn the rules would refuse any rehearsal, so only what needs none is weighed.
        self.only_routine = board is None and me.id != fight.clock.actor
        # The levels to have on a turn with no attack.
        self.guarded = (
            Split(dcv=self.profile.fighter.combat_levels) if self.may_assign else me.condition.split
        )
        self._dangers: dict[tuple[Profile, int], float] = {}

    @cached_property
    def worst_enemy(self) -> Enemy:
        return max(self.enemies, key=lambda enemy: enemy.share)

    @cached_property
    def unseen(self) -> set[str]:
        """The enemies whom I cannot perceive."""
        fight = self.fight
        return {
            each.id for each in self.enemies if perception.unseen(fight, self.me, fight.combatants[each.id])
        }

    def edge(self, friend: Profile, against: Profile | None = None) -> float:
        """How a round goes for them against the worst enemy, who may be changed to `against`."""
        rate, enemy = self.matchups.rate, self.worst_enemy
        against = against or enemy.profile
        return enemy.share * rate(friend, against) - self.share**2 * rate(against, friend)

    def danger(self, dcv_levels: int, profile: Profile | None = None) -> float:
        """What my side stands to lose through me in a round. I draw my share of the attacks."""
        me = profile or self.profile
        if (danger := self._dangers.get((me, dcv_levels))) is None:
            rates = sum([self.matchups.rate(enemy, me, dcv_levels) for enemy in self._when_they_strike])
            danger = self._dangers[me, dcv_levels] = rates * self.share * self.share
        return danger

    def control(self, matchup: Matchup) -> float:
        """The worth of all that a hit does besides damage, to me and to my friends."""
        if matchup.only_harms:
            return 0.0
        rate, total = self.matchups.rate, matchup.control
        friends, enemies = len(self.friends), len(self.enemies)
        if friends == 1:
            return total
        if friends > enemies:  # time won from a few serves many
            total *= friends / enemies
        for before, after, rounds in matchup.openings:
            for friend in self._others:
                if (opened := rate(friend, after) - rate(friend, before)) > 0:
                    total += rounds * opened / enemies
        return total if total < 1 else 1.0

    @cached_property
    def _when_they_strike(self) -> list[Profile]:
        """The enemies at their next turn. Whoever I shook last round is over it once my turn has passed."""
        fight, me, found = self.fight, self.me.id, []
        for enemy in self.enemies:
            them, profile = fight.combatants[enemy.id], enemy.profile
            if them.effects and (
                me == fight.clock.actor or fight.order.index(me) < fight.order.index(them.id)
            ):
                ending = me, fight.clock.round
                lasting = tuple(
                    each for each in them.effects if not each.end or (each.end.who, each.end.round) != ending
                )
                if len(lasting) < len(them.effects):
                    profile = self.matchups.profiles.of(fight, replace(them, effects=lasting), self.me)
            found.append(profile)
        return found

    @cached_property
    def _others(self) -> list[Profile]:
        profiles = self.matchups.profiles
        return [
            profiles.settled(profiles.of(self.fight, each)) for each in self.friends if each.id != self.me.id
        ]

    @cached_property
    def menaces(self) -> list[Menace]:
        if self.board is None:
            return []
        settled = self.matchups.profiles.settled
        enemies = [(each.id, settled(each.profile)) for each in self.enemies]
        return self.board.menaces(settled(self.profile), enemies, self.share)

    def cost_of(self, stun: float) -> float:
        """The cost of spending my own STUN. Nothing is worth the last of it."""
        return worth.ALL_STUN * self.share * stun / self.stun if stun < self.stun else float("inf")

    def aside(self, gain: float, action: Command, on: tuple[str, ...] | None = None) -> TurnOption:
        """An option that is not an attack."""
        return TurnOption(gain - self.danger(self.guarded.dcv), action, self.guarded, on=on)

    def assigning(self, option: TurnOption) -> list[Command]:
        changed = self.may_assign and option.split != self.me.condition.split
        return [SetLevels(who=self.me.id, split=option.split)] if changed else []

    def allows(self, option: TurnOption) -> bool:
        if self.board and self.board.rough:
            return True
        return option.is_routine or are_allowed(self.fight, self.me.id, self.commands(option))

    def commands(self, option: TurnOption) -> Sequence[Command]:
        commands = self.assigning(option)
        if self.may_declare and option.actions != self.declared:
            commands.append(Declare(who=self.me.id, actions=option.actions))
        if option.on is not None:
            commands.append(Switch(who=self.me.id, on=option.on))
        return [*commands, *option.first, option.action]
