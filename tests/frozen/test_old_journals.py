"""Journals from before they only grew: who plays whom, and what waits to be redone, both come through."""

from pathlib import Path

from characters.heroes.placing import assign
from characters.models import Hero
from encounters.models import Encounter
from rules.engine.fight.turns import Skip
from tests.factories.encounters import Sitting
from tests.frozen.test_every_release import thawed
from weghero_site.accounts.models import User
from weghero_site.backups.restoring import restore


def test_an_old_fight_hands_over_and_redoes(tmp_path, transactional_db):
    """Ox's attack is undone, and Kite is Priya's."""
    restore(thawed(Path(__file__).parent / "0.1.0", "backup.sqlite3", tmp_path))
    gm, player = (User.objects.get(username=name) for name in ("Morgan", "Priya"))
    table = Sitting(Encounter.objects.get(name="The viaduct"), gm)
    table.undo()
    assert table.combatant("Kite").player == player.pk
    assign(Hero.objects.get(name="Kite"), gm, gm)
    table.redo(), table.redo()
    assert (table.fight.clock.round, table.combatant("Kite").player) == (2, None)
    table.play(Skip(who=table.fight.clock.actor))
    while table.encounter.head:
        table.undo()
        assert {each.player for each in table.fight.combatants.values()} <= {None}
    assert table.fight.combatants == {}
