"""The ways in: signing up, signing in and recovery."""

from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from games.engine.errors import Invalid
from games.services import accounts, limits
from games.views.visitors import MODEL_BACKEND, player_or_new_guest, viewer

from .forms import RecoveryForm, SignInForm, SignUpForm

sign_in = LoginView.as_view(template_name="account/sign_in.html", form_class=SignInForm)


@never_cache
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    if (guest := viewer(request)) and not guest.is_guest:
        return redirect("account")
    form = SignUpForm(request)
    if form.is_valid():
        if guest is None:
            limits.spend("guests", request.META["REMOTE_ADDR"])
        try:
            player, code = accounts.sign_up(guest, form.name, form.cleaned_data["password1"])
        except Invalid as error:
            form.add_error(error.field, str(error))
        else:
            login(request, player, MODEL_BACKEND)
            return show_code(request, f"Welcome, {player}", code)
    return render(request, "account/sign_up.html", {"form": form})


@never_cache
@sensitive_post_parameters()
def recover(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(request)
    if form.is_valid():
        data = form.cleaned_data
        try:
            code = accounts.recover(data["player"], data["code"], data["password1"])
        except Invalid as error:
            form.add_error(error.field, str(error))
        else:
            login(request, data["player"], MODEL_BACKEND)
            return show_code(request, "Your password is changed", code)
    return render(request, "account/recover.html", {"form": form})


@require_POST
def play_as_guest(request: HttpRequest) -> HttpResponse:
    """For the browsable API, whose own route for a new guest sets no cookie."""
    player_or_new_guest(request)
    return redirect("api:table-list")


def show_code(request: HttpRequest, title: str, code: str) -> HttpResponse:
    """In the reply itself, because a redirect would have to store the code unhashed."""
    return render(request, "account/code.html", {"title": title, "code": code})
