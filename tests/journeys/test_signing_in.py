from django.conf import global_settings
from playwright.sync_api import expect

from tests.factories.accounts import PASSWORD, UserFactory
from tests.factories.campaigns import CampaignFactory, InvitationFactory
from tests.site.test_time_zones import EVENING_IN_AMERICA


def test_a_gm_in_chicago_signs_in_on_a_phone_and_sees_their_own_date(site, settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS  # as the server has
    campaign = CampaignFactory(gm=UserFactory(username="O'Neil"))
    InvitationFactory(campaign=campaign, expires=EVENING_IN_AMERICA)
    page = site.open(path=campaign.get_absolute_url(), phone=True, timezone_id="America/Chicago")
    page.get_by_label("Name").fill("O’Neil")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("until Mar 4.")).to_be_attached()
