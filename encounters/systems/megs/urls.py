from django.urls import path

from characters.views.by_system import per_campaign
from encounters.systems.megs import views

URLS = (
    path("campaigns/<int:campaign_id>/hero-points/", per_campaign(megs=views.award), name="hero_points"),
    path(
        "campaigns/<int:campaign_id>/hero-points/spent/<int:encounter_id>/",
        per_campaign(megs=views.settle),
        name="settle_hero_points",
    ),
)
