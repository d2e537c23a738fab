from rules.engine.weghero.effects.adjust import AIDED, DRAINED
from rules.engine.weghero.effects.damage import SHAKEN
from rules.engine.weghero.effects.hold import GRABBED, HELD
from rules.engine.weghero.effects.ladder import LADDER

__all__ = ["AIDED", "DRAINED", "GRABBED", "HELD", "LADDER", "SHAKEN"]
