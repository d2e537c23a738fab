from django.urls import reverse

from tests.factories.accounts import client_of


class Browser:
    """Requests to the encounter pages, by their URL names."""

    def __init__(self, user):
        self.client = client_of(user)

    def get(self, page, /, *args, live=False, **query):
        headers = {"HX-Request": "true"} if live else {}
        return self.client.get(reverse(f"encounters:{page}", args=args), query, headers=headers)

    def post(self, page, /, *args, **data):
        return self.client.post(reverse(f"encounters:{page}", args=args), data)
