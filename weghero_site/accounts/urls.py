from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LogoutView
from django.urls import path

from weghero_site.accounts import views

app_name = "accounts"
urlpatterns = [
    path("set-up/<token>/", views.set_up, name="set_up"),
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("sign-out/", login_not_required(LogoutView.as_view()), name="sign_out"),
    path("password/", views.ChangePassword.as_view(), name="password"),
]
