from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display.learn.rule_sets import RuleSet, comparison_url
from games.forms.rules import RulesForm

from .choosing import chosen_rule_set, explains_bad_address, rule_set_at

PLANS = ("trip", "spread")


@require_safe
@never_cache
@explains_bad_address
def own_rules(request: HttpRequest) -> HttpResponse:
    """Leads to the rules' chart, to a `plan`, or to a comparison with a `first` or a `second`."""
    plan = request.GET.get("plan") if request.GET.get("plan") in PLANS else None
    kept = {
        side: rule_set_at(request.GET[side])
        for side in ("first", "second")
        if request.GET.get(side)
    }
    if "decks" in request.GET:
        form = RulesForm(request.GET)
    else:
        form = RulesForm(initial=chosen_rule_set(request).rules)
    if not form.is_valid():
        return render(request, "learn/own_rules.html", {"form": form, "kept": kept, "plan": plan})
    own = RuleSet(form.rules)
    if "first" in kept:
        return redirect(comparison_url(kept["first"], own))
    if "second" in kept:
        return redirect(comparison_url(own, kept["second"]))
    return redirect(plan or "chart", own.key)
