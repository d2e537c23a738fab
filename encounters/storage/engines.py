"""The combat rules that a stored fight is read and played by. They are all that storage knows of a game."""

from rules.engine.fight.system import AnyCombatRules

# By an encounter's `system`. Each game adds its own as the app starts, so storage imports none of them.
COMBAT_RULES: dict[str, AnyCombatRules] = {}
