from django.urls import path

from encounters.views import campaign_file, cards

urlpatterns = [
    path("campaigns/import/", campaign_file.import_page, name="import_campaign"),
    path("campaigns/<int:campaign_id>/export/", campaign_file.export, name="export_campaign"),
    path("campaigns/<int:campaign_id>/cards/", cards.campaign_cards, name="campaign_cards"),
    path("encounters/<int:encounter_id>/cards/", cards.encounter_cards, name="encounter_cards"),
]
