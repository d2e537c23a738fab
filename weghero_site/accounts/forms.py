from typing import Any

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth import forms as auth_forms
from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from weghero_site.accounts import throttle
from weghero_site.accounts.models import NAME_TAKEN, User

PASSWORD_ADVICE = "At least 8 characters. A few unrelated words are good."


class SignUpForm(forms.ModelForm[User]):
    password = forms.CharField(
        strip=False,
        help_text=PASSWORD_ADVICE,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": auth_forms.UsernameField}
        help_texts = {"username": "What the others at the table call you."}
        widgets = {"username": forms.TextInput({"autofocus": True})}

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        return password

    def create_user(self, request: HttpRequest) -> User | None:
        """The new account, or None with the reasons on the form."""
        if not self.is_valid():
            return None
        try:
            throttle.count_sign_up(request)
        except ValidationError as wait:
            self.add_error(None, wait)
            return None
        self.instance.set_password(self.cleaned_data["password"])
        try:
            with transaction.atomic():
                return self.save()
        except IntegrityError:  # someone took the name while the password was being hashed
            self.add_error("username", NAME_TAKEN)
            return None


class ThrottledForm(auth_forms.AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request
        with throttle.guess(self.request, self.cleaned_data["username"]):
            return super().clean()

    def get_invalid_login_error(self) -> ValidationError:
        """Only someone with the right password learns that an account is locked."""
        locked = User.objects.named(self.cleaned_data["username"]).filter(is_active=False)
        if any(user.check_password(self.cleaned_data["password"]) for user in locked):
            return ValidationError("This account is locked. Ask the admin to unlock it.", code="inactive")
        return super().get_invalid_login_error()


class AdminSignInForm(ThrottledForm, AdminAuthenticationForm):
    pass


class SignInForm(ThrottledForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }


class PasswordChangeForm(auth_forms.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_ADVICE
        self.fields["new_password2"].help_text = ""
