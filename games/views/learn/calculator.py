from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display.coaching import edge_in_words
from games.display.learn.calculator import answer
from games.engine.rules import Rules
from games.forms.calculator import CalculatorForm
from games.forms.rules import RulesForm

from .choosing import explains_bad_address, my_rule_set, named_rule_set

EXAMPLE = {"hand": "10 6", "up": "K"}


@require_safe
@never_cache
@explains_bad_address
def calculator(request: HttpRequest) -> HttpResponse:
    values = request.GET.dict()
    # A link may name only some values, and gets the rest from its rules. The form sends `decks`,
    # and gets no defaults, because a checkbox that it leaves out is off.
    if "decks" not in values:
        values = _starting_rules(request).as_dict() | EXAMPLE | values
    form = CalculatorForm(values)
    context = {}
    if form.is_valid():
        context = answer(form.position, form.cleaned_data["hand"], form.cleaned_data["up"])
    return render(request, "learn/calculator.html", {"form": form, **context})


def _starting_rules(request: HttpRequest) -> Rules:
    """An address that asks a question means the same to everyone, so it never uses My game."""
    named = named_rule_set(request)
    if named:
        return named.rules
    if request.GET.keys() & CalculatorForm.base_fields.keys():
        return Rules()
    return my_rule_set(request).rules


@require_safe
def edge(request: HttpRequest) -> HttpResponse:
    """The house edge of a rules form's answers. No page asks for it, but it is a released route."""
    form = RulesForm(request.GET)
    if form.is_valid():
        return HttpResponse(escape(edge_in_words(form.rules)))
    problems = " ".join(str(error) for error in form.non_field_errors())
    return HttpResponse(escape(problems))
