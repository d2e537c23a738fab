"""A player's view of a fight."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from encounters.tracker.board import board
from encounters.tracker.scene import Scene


def draw(request: HttpRequest, scene: Scene, *, whole: bool) -> HttpResponse:
    return render(request, "encounters/tracker/order.html", board(scene))
