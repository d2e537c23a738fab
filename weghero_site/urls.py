from django.contrib import admin
from django.urls import include, path

from weghero_site import views

admin.site.site_header = admin.site.site_title = "WEG HERO admin"

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("", include("weghero_site.accounts.urls")),
    path("", include("rules.urls")),
    path("", include("characters.urls")),
    path("", include("encounters.urls")),
]
