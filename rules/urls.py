from django.urls import path

from rules import views

app_name = "rules"
urlpatterns = [
    path("rules/", views.index, name="index"),
    path("rules/catalogue/<slug:shelf_key>/", views.shelf, name="shelf"),
    path("rules/entry/<slug:key>/", views.entry, name="entry"),
    path("rules/<slug:book_key>/<slug:chapter_key>/", views.chapter, name="chapter"),
]
