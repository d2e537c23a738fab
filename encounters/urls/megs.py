from django.urls import path

from characters.views.by_system import per_campaign
from encounters.views import hero_points

urlpatterns = [
    path(
        "campaigns/<int:campaign_id>/hero-points/", per_campaign(megs=hero_points.award), name="hero_points"
    ),
    path(
        "campaigns/<int:campaign_id>/hero-points/spent/<int:encounter_id>/",
        per_campaign(megs=hero_points.settle),
        name="settle_hero_points",
    ),
]
