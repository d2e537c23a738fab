from benchmarks.balance import demo_fight
from rules.engine.fight.state import Side


def test_the_demo_fight_is_close():
    assert 30 <= demo_fight(100).wins[Side.HEROES] <= 70
