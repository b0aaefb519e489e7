"""Answers the course's hands through the test client."""

import re
from datetime import timedelta
from html import unescape

import time_machine
from django.utils import timezone

from games.models import Casino, Game
from games.services.my_game import choose_game


def words(reply):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", reply.text)).split())


def form_of(reply):
    answers = re.search(r'<form class="answers".*?</form>', reply.text, re.S)[0]
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', answers))


def play_for(question, *, right):
    return next(action for action in question.legal if question.accepts(action) == right)


def answer(client, path, *, right=True):
    """Answers the hand that the page shows, and returns its question and the reply."""
    page = client.get(path)
    question = page.context["question"]
    form = form_of(page) | {"answer": play_for(question, right=right)}
    return question, client.post(path, form, follow=True)


def course_of(client):
    return client.get("/api/course/").json()


def later(**gap):
    return time_machine.travel(timezone.now() + timedelta(**gap))


def choose(player, casino):
    choose_game(player, Game.at(Casino.objects.get(slug=casino)))
