import pytest
from django.db.models.functions import Length
from django.forms import model_to_dict

from characters.models import Membership
from tests.factories.accounts import UserFactory
from weghero_site.accounts.models import User
from weghero_site.common.prepared import prepared, prepared_models, store

pytestmark = pytest.mark.django_db


@prepared
def others(pk, name, *, most):
    users = User.objects.exclude(username=name).filter(is_active=True, pk__gte=pk)
    return users.order_by("pk").values_list("username")[:most]


def test_each_call_has_its_own_values_and_shape():
    first, *_ = [UserFactory(username=name) for name in ("ann", "bo", "cy")]
    assert others(first.pk, "bo", most=None) == [("ann",), ("cy",)]
    assert others(first.pk, "ann", most=None) == [("bo",), ("cy",)]
    assert others(first.pk, "ann", most=1) == [("bo",)]
    assert others(first.pk, "' OR '%s' = '", most=1) == [("ann",)]


@prepared
def among(ids, name, names):
    users = User.objects.filter(pk__in=ids, username__contains=name, username__in=names)
    return users.order_by("pk").values_list("username")


def test_a_set_may_be_of_any_size():
    ann, bo, cy = (UserFactory(username=name).pk for name in ("ann", "bo%s", "cy"))
    everyone = {"ann", "bo%s", "cy"}
    assert among({ann, bo, cy}, "", everyone) == [("ann",), ("bo%s",), ("cy",)]
    assert among({ann, bo}, "", {"bo%s", "cy"}) == [("bo%s",)]
    assert among({ann, cy}, "y", everyone) == [("cy",)]
    assert among(set(), "", everyone) == []


@prepared_models
def named(name):
    return User.objects.filter(username=name).annotate(letters=Length("username"))


def test_whole_rows_come_as_django_reads_them():
    ann = UserFactory(username="ann")
    (found,) = named("ann")
    assert model_to_dict(found) == model_to_dict(User.objects.get(pk=ann.pk))
    assert found.letters == 3
    assert named("bo") == []


@prepared_models
def seats_of(user_id):
    return Membership.objects.filter(user=user_id).select_related("campaign")


def test_related_rows_come_in_the_same_query(campaign, gm, django_assert_num_queries):
    with django_assert_num_queries(1):
        (seat,) = seats_of(gm.pk)
        assert model_to_dict(seat.campaign) == model_to_dict(campaign)


def test_a_row_is_added_changed_or_replaced():
    bo = UserFactory(username="bo")
    store(User(username="ann", password="one"))
    store(User(username="ann", password="two"), replacing=("username",))
    bo.password, bo.is_active = "100%s", False
    store(bo)
    rows = User.objects.order_by("username").values_list("username", "password", "is_active")
    assert list(rows) == [("ann", "two", True), ("bo", "100%s", False)]
