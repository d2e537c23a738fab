import pytest

from tests.factories.accounts import UserFactory
from weghero_site.accounts.models import User
from weghero_site.common.prepared import prepared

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
