"""The pages for leaving, as a browser uses them."""

import re

from django.urls import reverse

from characters.models import Succession
from encounters.campaign_file.whole import import_campaign
from tests.encounters.notebook.pad import browser
from tests.encounters.table.browsing import Browser
from tests.encounters.tracker.desk import words
from tests.factories.accounts import PASSWORD
from tests.factories.campaign_files import export_campaign


def offer(campaign, gm, to, afterwards="stay", **more):
    seat = campaign.memberships.get(user=to)
    Browser(gm).post("hand_over", campaign.pk, to=seat.pk, afterwards=afterwards, **more)
    return Succession.objects.get(to=seat).pk


def hand_over(campaign, gm, to, **terms):
    Browser(to).post("take_over", campaign.pk, offer=offer(campaign, gm, to, **terms))
    assert campaign.memberships.get(role="gm").user == to


class Asked:
    """A page that asks before it deletes."""

    def __init__(self, user, page, *args):
        self.client, self.url = browser(user), reverse(f"encounters:{page}", args=args)
        html = self.client.get(self.url).text
        self.words, self.shown = words(html), re.findall(r'name="shown" value="(\w+)"', html)

    def confirm(self, status=302, password=PASSWORD):
        response = self.client.post(self.url, {"shown": self.shown, "password": password})
        assert response.status_code == status, words(response)
        return words(response)


def assert_it_all_opens(campaign):
    """Every member's pages, and a campaign file made from it."""
    for seat in campaign.memberships.all():
        pages = [("characters:campaign", campaign), ("characters:party", campaign)]
        pages += [("encounters:table_live", campaign), ("encounters:table_export", campaign)]
        for fight in campaign.encounters.filter(shelf="").exclude(phase="prepared"):
            pages += [("encounters:tracker", fight), ("encounters:export_log", fight)]
        for hero in campaign.heroes.visible_to(seat.user):
            pages.append(("characters:hero_history", hero))
        client = browser(seat.user)
        for name, row in pages:
            assert client.get(reverse(name, args=[row.pk]), follow=True).status_code == 200, (seat, name)
    gm = campaign.memberships.get(role="gm").user
    copy = import_campaign(export_campaign(campaign, gm), gm).campaign
    assert copy.encounters.count() == campaign.encounters.count()
    assert copy.heroes.count() == campaign.heroes.count()
