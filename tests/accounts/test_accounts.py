import pytest
from django.db import IntegrityError
from django.test import Client

from tests.factories.accounts import PASSWORD, UserFactory
from weghero_site.accounts.first_run import set_up_path
from weghero_site.accounts.forms import SignUpForm
from weghero_site.accounts.models import User

pytestmark = pytest.mark.django_db


def test_the_set_up_link_makes_one_admin_and_then_nothing(client):
    client.post(set_up_path(), {"username": "Morgan", "password": PASSWORD})
    Client().post(set_up_path(), {"username": "Second", "password": PASSWORD})
    assert list(User.objects.values_list("username", "is_superuser")) == [("Morgan", True)]
    assert client.get("/admin/").status_code == 200


@pytest.mark.parametrize("token", ["0" * 32, "é"])
def test_a_wrong_set_up_link_makes_nobody(client, token):
    assert client.post(f"/set-up/{token}/", {"username": "Morgan", "password": PASSWORD}).status_code == 404
    assert not User.objects.exists()


def test_with_no_accounts_the_sign_in_page_points_at_the_link_without_showing_it(client):
    page = client.get("/", follow=True).text
    assert "set-up link" in page
    assert set_up_path() not in page


@pytest.mark.parametrize("twin", ["émile zola", "ÉMILE ZOLA", "Émile  Zola", "E\u0301mile Zola"])
def test_names_are_one_whatever_their_case(client, twin):
    UserFactory(username="Émile Zola")
    assert (
        "already has that name" in SignUpForm({"username": twin, "password": PASSWORD}).errors["username"][0]
    )
    assert client.post("/sign-in/", {"username": twin, "password": PASSWORD})["Location"] == "/"
    with pytest.raises(IntegrityError):
        UserFactory(username=twin)


def test_a_name_taken_at_the_last_moment_is_an_error_on_the_form(rf):
    form = SignUpForm({"username": "Priya", "password": PASSWORD})
    assert form.is_valid()
    UserFactory(username="priya")
    assert form.create_user(rf.post("/")) is None
    assert "username" in form.errors


@pytest.mark.parametrize(
    ("name", "password", "field"),
    [
        ("A", "short", "password"),
        ("A", "password1", "password"),
        (" ", PASSWORD, "username"),
        ("\ufdfa" * 10, PASSWORD, "username"),
    ],
)
def test_a_bad_sign_up_names_its_field(name, password, field):
    assert list(SignUpForm({"username": name, "password": password}).errors) == [field]


def test_changing_a_password_signs_other_browsers_out(client, gm):
    other = Client()
    other.force_login(gm)
    client.force_login(gm)
    new = "a secret identity"
    client.post("/password/", {"old_password": PASSWORD, "new_password1": new, "new_password2": new})
    assert (client.get("/").status_code, other.get("/").status_code) == (200, 302)
    assert other.login(username="Morgan", password=new)


def test_the_admin_can_add_an_account(admin_client):
    admin_client.post(
        "/admin/accounts/user/add/", {"username": "Priya", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert Client().login(username="priya", password=PASSWORD)
