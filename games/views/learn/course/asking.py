"""One turn of a drill that remembers: judge any answer, count it once, and ask again.

The form carries its question, signed, so that the answer is judged on the very cards that were
shown. A right answer gets the next question in the same reply. A wrong one stays, with its reason.
"""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass
from random import Random
from typing import Any

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django_htmx.http import HttpResponseClientRedirect

from games.display.learn.questions import choices
from games.display.learn.rule_address import spell_rules
from games.display.learn.rule_sets import RuleSet
from games.engine.cards import Cards, parse_cards
from games.engine.errors import Invalid
from games.engine.moves import Action
from games.selectors.course.progress import Known, Progress, read_progress
from games.services.course import answers
from games.strategy.course.syllabus import Items
from games.strategy.drills.hands import Question
from games.strategy.drills.index_plays import IndexQuestion
from games.views.table import is_htmx
from games.views.visitors import player_or_new_guest, viewer

_SIGNER = signing.Signer(salt="course")


@dataclass(frozen=True)
class Asked:
    rules: str
    key: str
    reviews: int
    cards: str
    true_count: int

    @property
    def dealt(self) -> Cards:
        return parse_cards(self.cards)


class Subject(ABC):
    """What is being drilled: a lesson's cells, or the index plays."""

    template: str

    @property
    @abstractmethod
    def items(self) -> Items:
        """All that an answer may be about."""

    @abstractmethod
    def known(self, request: HttpRequest, progress: Progress) -> Known: ...

    @abstractmethod
    def next_key(self, progress: Progress, known: Known, random: Random) -> str | None:
        """None if there is nothing to ask."""

    @abstractmethod
    def deal(self, key: str, known: Known, random: Random) -> tuple[Cards, int]:
        """The cards, and the true count."""

    @abstractmethod
    def question(self, asked: Asked) -> Question | IndexQuestion: ...

    @abstractmethod
    def feedback(self, question: Any, answer: Action) -> dict[str, Any]:
        """Its `verdict` is one line."""

    @abstractmethod
    def heading(self, progress: Progress, known: Known) -> dict[str, Any]: ...


def take_turn(request: HttpRequest, subject: Subject, rule_set: RuleSet) -> HttpResponse:
    form = request.POST if request.method == "POST" else request.GET
    if request.method != "POST" and "asked" not in form:
        return _page(request, subject, rule_set)
    try:
        asked, answer = _read_answer(form, subject, rule_set)
    except Invalid as error:
        if is_htmx(request):
            return _page(request, subject, rule_set, notice=str(error))
        messages.warning(request, str(error))
        return redirect(request.path)
    is_repeat = "repeat" in form
    if request.method == "POST":
        is_repeat = not _count(request, subject, asked, answer)
    if request.method == "POST" and not is_htmx(request):
        query = {"asked": form["asked"], "answer": answer} | ({"repeat": 1} if is_repeat else {})
        return redirect(f"{request.path}?{urlencode(query)}")
    notice = "You had already answered this hand, and only that answer counts." if is_repeat else ""
    return _page(request, subject, rule_set, notice, answered=(subject.question(asked), answer))


def whole_page_redirect(request: HttpRequest, route: str) -> HttpResponse:
    """Left alone, htmx would follow a redirect and look for the drill in the new page."""
    return HttpResponseClientRedirect(reverse(route)) if is_htmx(request) else redirect(route)


def _read_answer(form: QueryDict, subject: Subject, rule_set: RuleSet) -> tuple[Asked, Action]:
    try:
        asked = Asked(**_SIGNER.unsign_object(form.get("asked", "")))
    except signing.BadSignature:
        raise Invalid("That answer came without its hand. Here is another.") from None
    if asked.rules != spell_rules(rule_set.rules) or asked.key not in subject.items:
        raise Invalid("That hand was for a game or count that you have since changed.")
    for action in subject.question(asked).legal:
        if action == form.get("answer"):
            return asked, action
    raise Invalid("That play was not on offer, so nothing was counted.")


def _count(request: HttpRequest, subject: Subject, asked: Asked, answer: Action) -> bool:
    return answers.record(
        player_or_new_guest(request),
        asked.key,
        subject.items[asked.key].play,
        reviews=asked.reviews,
        is_right=subject.question(asked).accepts(answer),
    )


def _page(
    request: HttpRequest,
    subject: Subject,
    rule_set: RuleSet,
    notice: str = "",
    answered: tuple[Question | IndexQuestion, Action] | None = None,
) -> HttpResponse:
    progress = read_progress(viewer(request))
    known = subject.known(request, progress)
    context = subject.heading(progress, known)
    context |= {"rule_set": rule_set, "score": progress.course, "notice": notice}
    if answered is None:
        context |= _ask(subject, rule_set, progress, known)
    elif answered[0].accepts(answered[1]):
        context["previous"] = {"question": answered[0], **subject.feedback(*answered)}
        context |= _ask(subject, rule_set, progress, known)
    else:
        context |= {"question": answered[0], "answer": answered[1], **subject.feedback(*answered)}
    if "question" in context:
        context["choices"] = choices(context["question"], rule_set.rules)
    return render(request, subject.template, context)


def _ask(subject: Subject, rule_set: RuleSet, progress: Progress, known: Known) -> dict[str, Any]:
    # With this seed a reload shows the same hand.
    random = Random(f"{progress.course.player_id}:{progress.course.answers}")
    key = subject.next_key(progress, known, random)
    if key is None:
        return {}
    dealt, true_count = subject.deal(key, known, random)
    reviews = known.reviews.get(key, 0)
    asked = Asked(spell_rules(rule_set.rules), key, reviews, " ".join(dealt), true_count)
    return {"question": subject.question(asked), "asked": _SIGNER.sign_object(asdict(asked))}
