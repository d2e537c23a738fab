from django.urls import path

from characters.views import sharing

urlpatterns = [
    path("heroes/<int:hero_id>/print/", sharing.printout, name="print_hero"),
    path("heroes/<int:hero_id>/share/", sharing.share, name="share_hero"),
    path("heroes/<int:hero_id>/share/link/", sharing.change_link, name="share_link"),
    path("sheet/<slug:token>/", sharing.shared_sheet, name="shared_sheet"),
    path("sheet/<slug:token>/portrait/", sharing.shared_portrait, name="shared_portrait"),
]
