from django.urls import path

from rules import views

app_name = "rules"
urlpatterns = [
    path("rules/", views.index, name="index"),
    path("rules/catalogue/<slug:shelf_key>/", views.shelf, name="shelf"),
    path("rules/entry/<slug:key>/", views.entry, name="entry"),
    path("rules/megs/", views.chapter, {"book_key": "megs", "chapter_key": "actions"}, name="megs"),
    path("rules/<slug:book_key>/<slug:chapter_key>/", views.chapter, name="chapter"),
]
