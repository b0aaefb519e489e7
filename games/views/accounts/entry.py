"""The ways in: signing up, signing in and recovery."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from games.engine.errors import Invalid
from games.forms.accounts import RecoveryForm, SignInForm, SignUpForm
from games.models import Player
from games.once import once
from games.services import accounts, limits
from games.services.errors import Forbidden
from games.views.visitors import MODEL_BACKEND, browser_secret, player_or_new_guest, viewer

from .codes import new_code, show_code, show_code_again


class SignInView(LoginView):
    template_name = "account/sign_in.html"
    form_class = SignInForm

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        username = form.get_user().get_username()
        if form.cleaned_data["username"].lower() != username.lower():
            messages.info(self.request, f"Staff have changed your username to {username}.")
        return super().form_valid(form)


sign_in = once()(SignInView.as_view())


@csrf_exempt  # `once`, on `_sign_up`, checks the CSRF token.
@never_cache
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    reply: HttpResponse = _sign_up(request)
    # Signing up in another tab changes the CSRF token. Say so, rather than blame the token.
    is_stale = reply.status_code == HTTPStatus.FORBIDDEN and "csrfmiddlewaretoken" in request.POST
    member = _member(request) if is_stale else None
    if member:
        return _already_signed_up(request, member)
    return reply


@once(on_repeat=show_code_again)
def _sign_up(request: HttpRequest) -> HttpResponse:
    if member := _member(request):
        return _already_signed_up(request, member)
    form = SignUpForm(request)
    browser = browser_secret(request)
    if form.is_valid():
        guest = viewer(request)
        if guest is None:
            limits.spend("guests", request.META["REMOTE_ADDR"])
        password = form.cleaned_data["password1"]
        try:
            player, code = accounts.sign_up(guest, form.name, password, new_code(request), browser)
        except Invalid as error:
            form.add_error(error.field, str(error))
        except Forbidden as refusal:
            form.add_error(None, str(refusal))
        else:
            login(request, player, MODEL_BACKEND)
            return show_code(request, "Welcome, {name}", code)
    # Another tab may have signed up before this one had its cookies.
    member = accounts.just_signed_up(browser) if form.is_bound else None
    if member:
        return _already_signed_up(request, member)
    return render(request, "account/sign_up.html", {"form": form})


def _member(request: HttpRequest) -> Player | None:
    player = viewer(request)
    return player if player and not player.is_guest else None


def _already_signed_up(request: HttpRequest, member: Player) -> HttpResponse:
    if request.method == "POST":
        messages.info(
            request, f"You have already signed up as {member}. No second account was made."
        )
    return redirect("account")


@never_cache
@sensitive_post_parameters()
@once(on_repeat=show_code_again)
def recover(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(request)
    if form.is_valid():
        data = form.cleaned_data
        try:
            code = accounts.recover(
                data["player"], data["code"], data["password1"], new_code(request)
            )
        except Invalid as error:
            form.add_error(error.field, str(error))
        else:
            login(request, data["player"], MODEL_BACKEND)
            return show_code(request, "Your password is changed", code)
    return render(request, "account/recover.html", {"form": form})


@require_POST
def play_as_guest(request: HttpRequest) -> HttpResponse:
    """The browsable API needs this, because the API's own route for a guest sets no cookie."""
    player_or_new_guest(request)
    return redirect("api:table-list")
