from typing import Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare

from weghero_site.accounts import first_run
from weghero_site.accounts.forms import PasswordChangeForm, SignInForm, SignUpForm
from weghero_site.accounts.models import User


@login_not_required
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(token, first_run.set_up_token()):
        raise Http404
    if not first_run.needs_set_up():
        return redirect("/")
    admin = User(is_staff=True, is_superuser=True)
    form = SignUpForm(request.POST if request.method == "POST" else None, instance=admin)
    if user := form.create_user(request):
        login(request, user)
        messages.success(request, f"Welcome, {user}. You are this site's admin.")
        return redirect("/")
    return render(request, "accounts/set_up.html", {"form": form})


class SignIn(auth_views.LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm
    redirect_authenticated_user = True
    extra_context = {"needs_set_up": first_run.needs_set_up}


class ChangePassword(auth_views.PasswordChangeView):
    template_name = "accounts/password.html"
    form_class = PasswordChangeForm
    success_url = "/"

    def form_valid(self, form: Any) -> HttpResponse:
        messages.success(self.request, "Your password is changed, and your other browsers are signed out.")
        return super().form_valid(form)
