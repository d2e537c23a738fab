import factory

from characters.models import Campaign, Invitation, Membership
from tests.factories.accounts import UserFactory


class CampaignFactory(factory.django.DjangoModelFactory):
    """`CampaignFactory(gm=user, players=[...])` seats them too."""

    class Meta:
        model = Campaign
        skip_postgeneration_save = True

    name = factory.Sequence(lambda n: f"Campaign {n}")

    @factory.post_generation
    def gm(self, create, user):
        if user:
            MembershipFactory(campaign=self, user=user, role=Membership.Role.GM)

    @factory.post_generation
    def players(self, create, users):
        for user in users or ():
            MembershipFactory(campaign=self, user=user)


class MembershipFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Membership

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)


class InvitationFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Invitation

    campaign = factory.SubFactory(CampaignFactory)
