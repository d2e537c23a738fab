"""A forecast under way. The page holds all of it, signed, so any web process can take the next batch."""

from dataclasses import dataclass
from hashlib import blake2s
from typing import Any

import msgspec
from django.core import signing

from encounters import stored
from encounters.forecast.pool import POOL
from encounters.forecast.worker import Job
from encounters.models import Encounter
from encounters.storage.reading import fight_of
from encounters.systems import TRACKER_PLUGINS
from encounters.tracker.updating import as_of_today
from rules.engine.core.refusal import Refused
from rules.engine.fight.state import AnyFight
from rules.engine.forecast.inquiry import CopyGroup, FairFightInquiry, Inquiry, OutcomeInquiry, kinds_of_thug
from rules.engine.forecast.playbook import AnyPlaybook
from rules.engine.forecast.runner import ForecastPlan

FIRST_SECONDS, LATER_SECONDS = 0.15, 0.5
EXPIRED = "This forecast has expired. Run it again."
MAX_AGE = 24 * 60 * 60


class _PackedRun(msgspec.Struct, frozen=True):
    revision: int
    format: int
    snapshot: str
    plan: ForecastPlan


def _sign(value: object, salt: str) -> str:
    return signing.dumps(stored.dump(value), salt=salt, compress=True)


def _unsign(token: str, salt: str, shape: Any) -> Any:
    try:
        return msgspec.json.decode(signing.loads(token, salt=salt, max_age=MAX_AGE), type=shape)
    except (signing.BadSignature, msgspec.DecodeError):
        raise Refused(EXPIRED) from None


@dataclass(frozen=True, slots=True)
class ForecastRun:
    """The fight as it stood when the forecast began, so that play can go on meanwhile."""

    token: str
    revision: int
    playbook: AnyPlaybook
    fight: AnyFight
    plan: ForecastPlan

    @classmethod
    def begin(cls, encounter: Encounter, plan: ForecastPlan) -> "ForecastRun":
        fight = as_of_today(TRACKER_PLUGINS[encounter.system], encounter, fight_of(encounter))
        packed = _PackedRun(encounter.revision, stored.FORMAT, stored.dump(fight), plan)
        return cls.resume(encounter, _sign(packed, f"forecast of {encounter.pk}"))

    @classmethod
    def resume(cls, encounter: Encounter, token: str) -> "ForecastRun":
        packed: _PackedRun = _unsign(token, f"forecast of {encounter.pk}", _PackedRun)
        playbook = TRACKER_PLUGINS[encounter.system].playbook
        fight = stored.load(packed.snapshot, playbook.system.fight_type, packed.format)
        return cls(token, packed.revision, playbook, fight, packed.plan)

    @property
    def key(self) -> str:
        return blake2s(self.token.encode()).hexdigest()

    @property
    def kinds(self) -> list[CopyGroup]:
        return kinds_of_thug(self.playbook.system, self.fight)

    def seal(self, inquiry: Inquiry) -> str:
        return _sign(inquiry, self.key)

    def advance(self, sealed: str, thug: str) -> tuple[Inquiry, bool]:
        """One more batch, and whether the workers had room for it. With nothing `sealed`, the first."""
        inquiry: Inquiry = _unsign(sealed, self.key, Inquiry) if sealed else self._ask_about(thug)
        seconds = LATER_SECONDS if sealed else FIRST_SECONDS
        further = POOL.advance(Job(self.playbook, [self.fight], self.plan), inquiry, seconds)
        return further or inquiry, further is not None

    def _ask_about(self, thug: str) -> Inquiry:
        if not thug:
            return OutcomeInquiry()
        return FairFightInquiry.about(self.playbook.system, self.fight, kind_of(self.kinds, thug))


def kind_of(kinds: list[CopyGroup], thug: str) -> CopyGroup:
    for kind in kinds:
        if thug in kind.members:
            return kind
    raise Refused("They are no longer standing in this fight.")
