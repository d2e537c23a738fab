"""Memory is given back between requests."""

from threading import Thread

from django.core.signals import request_finished, request_started

from weghero_site.memory import IdleEvent


def test_the_server_is_idle_only_once_every_request_has_finished(transactional_db):
    def answer_another():
        request_started.send(None)
        request_finished.send(None)

    idle = IdleEvent()
    assert idle.is_set()
    request_started.send(None)
    (other := Thread(target=answer_another)).start()
    other.join()
    assert not idle.is_set()
    request_finished.send(None)
    assert idle.is_set()
