from datetime import UTC, datetime

import pytest

from tests.factories.accounts import AdminFactory
from tests.factories.campaigns import InvitationFactory

EVENING_IN_AMERICA = datetime(2090, 3, 5, 2, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "day"),
    [("America/Chicago", "Mar 4"), ("Asia/Calcutta", "Mar 5"), ("America", "Mar 5"), ("undefined", "Mar 5")],
)
def test_a_date_is_the_readers_own(client, campaign, gm, zone, day):
    InvitationFactory(campaign=campaign, expires=EVENING_IN_AMERICA)
    client.force_login(gm)
    client.cookies["weghero_zone"] = zone
    assert f"until {day}." in client.get(campaign.get_absolute_url()).text


def test_so_is_a_time_in_the_admin_and_the_next_reader_is_not_given_it(client, db):
    client.force_login(admin := AdminFactory(date_joined=EVENING_IN_AMERICA))
    for zone, shown in (("America/Chicago", "March 4, 2090, 8:30 p.m."), ("", "March 5, 2090, 2:30 a.m.")):
        client.cookies["weghero_zone"] = zone
        assert shown in client.get(f"/admin/accounts/user/{admin.pk}/change/").text
