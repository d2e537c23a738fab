from django.urls import path

from encounters.views.demo import demo

urlpatterns = [path("demo/", demo, name="demo")]
