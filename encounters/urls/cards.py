from django.urls import path

from encounters.views import cards

urlpatterns = [
    path("campaigns/<int:campaign_id>/cards/", cards.campaign_cards, name="campaign_cards"),
    path("encounters/<int:encounter_id>/cards/", cards.encounter_cards, name="encounter_cards"),
]
