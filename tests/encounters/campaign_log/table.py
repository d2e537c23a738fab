"""One member at a campaign's Table page."""

import re

from django.urls import reverse

from tests.factories.accounts import client_of


class AtTable:
    def __init__(self, campaign, user):
        self.campaign, self.user, self.client = campaign, user, client_of(user)

    def get(self, view="table_live", **query):
        return self.client.get(reverse(f"encounters:{view}", args=[self.campaign.pk]), query)

    def post(self, view, data, **headers):
        return self.client.post(reverse(f"encounters:{view}", args=[self.campaign.pk]), data, headers=headers)

    def say(self, text, **more):
        """Returns the new entry's key."""
        response = self.post("table_say", {"say": text, **{f"say-{name}": v for name, v in more.items()}})
        assert response.status_code == 200
        return self.campaign.log_entries.latest("number").key

    def do(self, deed, key):
        return self.post("table_entry", {"do": deed, "entry": key})

    @property
    def text(self):
        return self.get().text

    @property
    def revision(self):
        return re.search(r'data-revision="(\d+)"', self.text)[1]
