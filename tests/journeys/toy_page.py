"""A URLconf with the smallest live page there is, to try the shared scripts on their own."""

import time
from dataclasses import dataclass, field
from threading import Barrier

from django.http import HttpResponse
from django.template import engines
from django.urls import path

from weghero_site import urls
from weghero_site.common import live

PAGE = '{% extends "base.html" %}{% block content %}{{ region }}{% endblock %}'
REGION = """
<div id="toy" data-revision="{{ toy.revision }}" data-poll="/toy/" hx-target="this">
  <span class="stepper">
    <button hx-post="/toy/" hx-vals='{"step": 1}' data-key="p" aria-label="More">+</button>
    <input id="count" name="count" aria-label="Count" hx-post="/toy/" value="{{ typed|default:toy.count }}"
      {% if typed %}aria-invalid="true" aria-describedby="count-error"{% endif %}>
  </span>
  {% if typed %}<p id="count-error" class="field-error">Not a number</p>{% endif %}
  <output tabindex="0" data-explain="counted to {{ toy.count }}">{{ toy.count }}</output>
  <form hx-post="/toy/">
    <input id="roll" name="roll" aria-label="Roll">
    <label><input type="radio" name="aim" value="high" checked>High</label>
    <label><input type="radio" name="aim" value="low">Low</label>
    <button id="attack" data-once data-key="Enter">Attack</button>
  </form>
  <p id="rolls">{{ toy.rolls|join:"," }}</p>
  <details id="more"><summary>Panel</summary>Inside</details>
  <a href="/toy/">Again</a>
</div>
"""


@dataclass
class Toy:
    count: int = 0
    revision: int = 0
    rolls: list = field(default_factory=list)
    seen: set = field(default_factory=set)
    post_delay: float = 0
    held_poll: Barrier | None = None  # a poll with news waits here twice: once drawn, and to be let go
    down: bool = False


toy = Toy()


def apply(request):
    """Returns what was typed, if it is refused."""
    if not request.POST.get("count", "0").isdigit():
        return request.POST["count"]
    if live.request_id(request) not in toy.seen:
        toy.seen.add(live.request_id(request))
        toy.count = int(request.POST.get("count", toy.count)) + int(request.POST.get("step", 0))
        toy.rolls += [roll or "rolled" for roll in request.POST.getlist("roll")]
        toy.revision += 1
    return ""


def view(request):
    typed = ""
    if request.method == "POST":
        if toy.down:
            return HttpResponse(status=503)
        time.sleep(toy.post_delay)
        typed = apply(request)
    elif request.htmx and live.already_shows(request, toy.revision):
        return HttpResponse(status=204)
    html = engines["django"].from_string(REGION).render({"toy": toy, "typed": typed})
    if not request.htmx:
        html = engines["django"].from_string(PAGE).render({"region": html}, request)
    elif request.method == "GET" and toy.held_poll:
        toy.held_poll.wait()
        toy.held_poll.wait()
    return HttpResponse(html, status=422 if typed else 200)


urlpatterns = [path("toy/", view), *urls.urlpatterns]
