import factory

from encounters.access import Visitor
from encounters.cast.preparing import empty_encounter
from encounters.models import Encounter
from encounters.storage import journal
from encounters.storage.reading import fight_of
from encounters.systems import TRACKER_PLUGINS
from encounters.tracker.joining import joins
from tests.factories.campaigns import CampaignFactory
from weghero_site.common.prepared import prepared_models


class EncounterFactory(factory.django.DjangoModelFactory):
    """A fight, empty unless one is given. `Sitting` fills and plays it."""

    class Meta:
        model = Encounter

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence(lambda n: f"Encounter {n}")

    @classmethod
    def _create(cls, model_class, fight=None, **arguments):
        return journal.open_encounter(fight=fight, **arguments) if fight else empty_encounter(**arguments)


@prepared_models
def _encounter(pk):
    return Encounter.objects.filter(pk=pk)


class Sitting:
    """One person at an encounter, who always has the latest turn token. `sitting["Thug"]` is an id."""

    def __init__(self, encounter, user):
        self.pk, self.user = encounter.pk, user
        self.visitor = Visitor(user, encounter.campaign.memberships.get(user=user).is_gm)

    @property
    def encounter(self):
        return _encounter(self.pk)[0]

    @property
    def fight(self):
        return fight_of(self.encounter)

    @property
    def turn(self):
        return journal.turn_for(self.encounter, self.visitor)

    @property
    def revision(self):
        return journal.revision_for(self.encounter, self.visitor)

    def combatant(self, name):
        return next(each for each in self.fight.combatants.values() if each.name == name)

    def __getitem__(self, name):
        return self.combatant(name).id

    def write(self, change, **options):
        return journal.write(self.pk, self.visitor, change, **options).encounter

    def play(self, command, typed=None, *, turn=None, **options):
        turn = turn or self.turn
        return self.write(lambda held: held.play(command, turn=turn, typed=typed), **options)

    def resume(self, typed):
        turn = self.turn
        return self.write(lambda held: held.resume(turn=turn, typed=typed))

    def undo(self):
        return self.write(journal.Journal.undo)

    def redo(self):
        return self.write(journal.Journal.redo)

    def add(self, hero, **choices):
        return self.play(*joins(TRACKER_PLUGINS[hero.system], [hero], **choices))
