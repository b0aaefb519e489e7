"""The account page, and what can be changed from it."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from games.engine.errors import Invalid
from games.forms.accounts import ChangePasswordForm, ConfirmForm, TokenForm
from games.models import Player, Token
from games.models.ids import digest
from games.once import Note, once, remember, secret_of
from games.services import accounts, tokens
from games.views.visitors import for_players

from .codes import new_code, show_code, show_code_again

View = Callable[[HttpRequest, Player], HttpResponse]


def for_members(view: View) -> Callable[..., HttpResponse]:
    """Sends a guest to sign up, because these views ask for a password."""

    @wraps(view)
    def guarded(request: HttpRequest, player: Player) -> HttpResponse:
        return redirect("sign_up") if player.is_guest else view(request, player)

    return sensitive_post_parameters()(for_players(guarded))


def _show_token_again(request: HttpRequest, note: Note) -> HttpResponse:
    token = tokens.token_from(secret_of(request))
    if Token.objects.filter(digest=digest(token)).exists():
        return _show_token(request, token)
    messages.info(request, "That token has since been revoked.")
    return redirect("account")


def _show_token(request: HttpRequest, token: str) -> HttpResponse:
    remember(request)
    context = {"form": TokenForm(request, blank=True), "token": token}
    return render(request, "account/account.html", context)


@never_cache
@once(on_repeat=_show_token_again)
@for_players
def account(request: HttpRequest, player: Player) -> HttpResponse:
    """A POST makes a token. It is shown in the reply, and never again."""
    form = TokenForm(request)
    if form.is_valid():
        try:
            token = tokens.make_token(player, form.cleaned_data["label"], secret_of(request))
        except Invalid as error:
            form.add_error("label", str(error))
        else:
            return _show_token(request, token)
    return render(request, "account/account.html", {"form": form})


@require_POST
@for_players
def revoke_token(request: HttpRequest, player: Player, token_id: int) -> HttpResponse:
    tokens.revoke(player, token_id)
    messages.success(request, "The token is revoked.")
    return redirect("account")


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    messages.success(request, "You are signed out.")
    return redirect("lobby")


@once()
@for_members
def change_password(request: HttpRequest, player: Player) -> HttpResponse:
    form = ChangePasswordForm(request)
    if not form.is_valid():
        return render(request, "account/password.html", {"form": form})
    accounts.change_password(player, form.cleaned_data["password1"])
    update_session_auth_hash(request, player)
    messages.success(request, "Your password is changed, and other devices are signed out.")
    return redirect("account")


@never_cache
@once(on_repeat=show_code_again)
@for_members
def replace_code(request: HttpRequest, player: Player) -> HttpResponse:
    form = ConfirmForm(request)
    if not form.is_valid():
        return render(request, "account/replace_code.html", {"form": form})
    code = accounts.replace_recovery_code(player, new_code(request))
    return show_code(request, "Your new code", code)


@once()
@for_members
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    form = ConfirmForm(request)
    if not form.is_valid():
        return render(request, "account/delete.html", {"form": form})
    accounts.delete_account(player)
    logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("lobby")
