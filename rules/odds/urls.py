from django.urls import path

from rules.odds import views

app_name = "odds"
urlpatterns = [
    path("", views.attack, name="attack"),
    path("roll/", views.roll, name="roll"),
    path("megs/", views.megs, name="megs"),
    path("megs/resolver/", views.resolver, name="resolver"),
]
