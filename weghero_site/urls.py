from django.contrib import admin
from django.urls import include, path

from weghero_site import views

admin.site.site_header = admin.site.site_title = "WEG HERO admin"

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("favicon.ico", views.favicon, name="favicon"),
    path("admin/", admin.site.urls),
    path("", include("weghero_site.accounts.urls")),
    path("rules/", include("rules.urls")),
    path("odds/", include("rules.odds.urls")),
    path("", include("characters.urls")),
    path("", include("encounters.urls")),
]

handler400 = "weghero_site.common.errors.bad_request"
handler403 = "weghero_site.common.errors.forbidden"
handler404 = "weghero_site.common.errors.not_found"
handler500 = "weghero_site.common.errors.server_error"
