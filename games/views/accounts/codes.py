"""The page that shows a recovery code. The code is never stored, so a reload works it out again."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.once import Note, remember, secret_of
from games.services import accounts
from games.views.visitors import viewer


def new_code(request: HttpRequest) -> str:
    return accounts.code_from(secret_of(request))


def show_code(request: HttpRequest, title: str, code: str) -> HttpResponse:
    """Shows the code in this very reply, because a redirect would have to store it unhashed."""
    remember(request, title=title)
    heading = title.format(name=request.user)
    return render(request, "account/code.html", {"title": heading, "code": code})


def show_code_again(request: HttpRequest, note: Note) -> HttpResponse:
    code = new_code(request)
    player = viewer(request)
    if player and accounts.is_recovery_code(player, code):
        return show_code(request, note["title"], code)
    messages.info(request, "That recovery code has since been replaced. Only the newest one works.")
    return redirect("account")
