import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

NAME_TAKEN = "Someone here already has that name. Choose another."


def fold(name: str) -> str:
    """What two names share when they differ only in case or spacing. SQLite folds ASCII only."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=fold(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=username, **fields)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(self, username: str, password: str | None = None) -> "User":
        return self.create_user(username, password, is_staff=True, is_superuser=True)


class User(AbstractBaseUser, PermissionsMixin):
    """A name and a password. The product sends no e-mail, so it asks for no address."""

    username = models.CharField("name", max_length=60, unique=True)
    folded_name = models.TextField(unique=True, editable=False)
    is_active = models.BooleanField("active", default=True, help_text="Clear this to lock the account.")
    is_staff = models.BooleanField("staff", default=False, help_text="May open the admin pages.")
    date_joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = fold(self.username)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(folded_name=fold(self.username)).exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})
