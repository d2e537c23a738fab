"""With stand-in adapters: nothing here opens a socket."""

import pytest
from django.test import Client
from ifaddr import IP, Adapter

from weghero_site.common.lan import lan_addresses

WIFI = "192.168.1.23"


@pytest.fixture
def adapters(monkeypatch, settings):
    settings.SERVES_LAN = True
    settings.ALLOWED_HOSTS = list(settings.LOOPBACK_HOSTS)
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.4", "wlan0": WIFI}
    monkeypatch.setattr(
        "ifaddr.get_adapters",
        lambda: [
            Adapter(name, name, [IP(("::1", 0, 0), 64, name), IP(ip, 24, name)]) for name, ip in found.items()
        ],
    )
    return found


def campaign_page(client, gm, campaign, host):
    campaign.invitations.create(token="TOKEN")
    client.force_login(gm)
    return client.get(campaign.get_absolute_url(), headers={"host": host}, SERVER_PORT="8000").text


def test_the_real_network_comes_before_virtual_and_unconfigured_ones(adapters):
    assert lan_addresses() == [WIFI, "172.17.0.1", "169.254.3.4"]


def test_a_gm_on_localhost_gets_the_lan_address_and_a_qr_code(client, gm, campaign, adapters):
    page = campaign_page(client, gm, campaign, "localhost:8000")
    assert f'value="http://{WIFI}:8000/join/TOKEN/"' in page
    assert "QR code" in page
    assert "--lan" not in page


def test_without_lan_the_page_says_how_to_get_a_link_for_phones(client, gm, campaign, adapters, settings):
    settings.SERVES_LAN = False
    page = campaign_page(client, gm, campaign, "localhost:8000")
    assert "--lan" in page
    assert WIFI not in page
    assert client.get("/healthz", headers={"host": WIFI}).status_code == 400


def test_a_hosted_site_uses_its_public_address(client, gm, campaign, adapters, settings):
    settings.PUBLIC_URL = "https://club.test"
    assert 'value="https://club.test/join/TOKEN/"' in campaign_page(client, gm, campaign, "localhost")


def test_the_host_check_follows_the_computer_to_a_new_network(client, db, adapters):
    def answers(host):
        return client.get("/healthz", headers={"host": f"{host}:8000"}).status_code == 200

    assert [answers(WIFI), answers("10.0.0.7"), answers("elsewhere.test")] == [True, False, False]
    adapters["wlan0"] = "10.0.0.7"
    assert answers("10.0.0.7")


@pytest.mark.parametrize(
    ("host", "origin", "token", "status"),
    [
        (f"{WIFI}:8000", f"http://{WIFI}:8000", True, 302),
        (f"{WIFI}:8000", f"http://{WIFI}:8000", False, 403),
        (f"{WIFI}:8000", f"http://{WIFI}:9000", True, 403),  # another program on the GM's laptop
        (f"{WIFI}:8000", "http://192.168.1.99:8000", True, 403),
        (f"{WIFI}:8000", "null", True, 403),
        ("elsewhere.test:8000", "http://elsewhere.test:8000", True, 400),
    ],
)
def test_on_a_lan_only_our_own_page_can_post(gm, adapters, host, origin, token, status):
    client = Client(enforce_csrf_checks=True)
    client.force_login(gm)
    page = client.get("/campaigns/new/", headers={"host": f"{WIFI}:8000"})
    headers = {"host": host, "origin": origin, "X-CSRFToken": page.cookies["weghero_csrf"].value * token}
    response = client.post("/campaigns/new/", {"name": "Night", "preset": 250}, headers=headers)
    assert (response.status_code, gm.memberships.exists()) == (status, status == 302)
