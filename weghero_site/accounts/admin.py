from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin

from weghero_site.accounts.forms import AdminSignInForm
from weghero_site.accounts.models import User

admin.site.login_form = AdminSignInForm


@admin.register(User)
class UserAdmin(DjangoUserAdmin[User]):
    fieldsets = [
        (None, {"fields": ["username", "password"]}),
        ("Rights", {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
        ("Dates", {"fields": ["last_login", "date_joined"]}),
    ]
    readonly_fields = ["last_login", "date_joined"]
    list_display = ["username", "is_active", "is_staff", "last_login"]
    search_fields = ["username"]

    def has_delete_permission(self, request: object, obj: object = None) -> bool:
        """An account is locked, never deleted, so that its heroes and campaigns stay whole."""
        return False
