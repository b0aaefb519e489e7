"""Signing up, signing in, recovery and the account page."""

from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest

from games.models import Player
from games.models.player import USERNAME_RULE
from games.services.lockout import forgive

USERNAME_ATTRIBUTES = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}


def password_field(label: str, autocomplete: str, help_text: str = "") -> forms.CharField:
    box = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=box, help_text=help_text)


class AccountForm(forms.Form):
    def __init__(self, request: HttpRequest, *, blank: bool = False) -> None:
        is_sent = request.method == "POST" and not blank
        super().__init__(request.POST if is_sent else None, label_suffix="")
        self.request = request

    @property
    def name(self) -> str:
        """The username that was typed or, on a form without one, that of whoever is signed in."""
        return str(self.cleaned_data.get("username", self.request.user.get_username()))


class NewPasswordForm(AccountForm):
    password1 = password_field(
        "New password", "new-password", "8 or more characters of any kind, and not a common one."
    )
    password2 = password_field("The same again", "new-password")

    def clean(self) -> dict[str, Any]:
        first = self.cleaned_data.get("password1")
        second = self.cleaned_data.get("password2")
        if first and second and first != second:
            self.add_error("password2", "The two passwords differ.")
        elif first:
            try:
                password_validation.validate_password(first, Player(username=self.name))
            except forms.ValidationError as error:
                self.add_error("password1", error)
        return self.cleaned_data


class SignUpForm(NewPasswordForm):
    username = forms.CharField(
        help_text=USERNAME_RULE,
        validators=Player._meta.get_field("username").validators[:2],
        widget=forms.TextInput(USERNAME_ATTRIBUTES),
    )
    field_order = ["username"]

    def clean_username(self) -> str:
        if Player.objects.named(self.name).exists():
            raise forms.ValidationError("That username is taken.")
        objection = Player.objects.objection_to_name(self.name)
        if objection:
            raise forms.ValidationError(objection)
        return self.name


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That username and password do not match."
    }


class RecoveryForm(NewPasswordForm):
    username = forms.CharField(max_length=20, widget=forms.TextInput(USERNAME_ATTRIBUTES))
    code = forms.CharField(
        label="Recovery code",
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )
    field_order = ["username", "code"]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if not self.errors:
            credentials = {"username": self.name, "code": data["code"]}
            data["player"] = authenticate(self.request, **credentials)
            if data["player"] is None:
                raise forms.ValidationError("That username and code do not match.")
            forgive(self.request, credentials)
        return data


class ConfirmForm(AccountForm):
    """Asks for the password again, under the same lockout as signing in."""

    password = password_field("Your password", "current-password")

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if authenticate(self.request, username=self.name, password=password) is None:
            raise forms.ValidationError("That is not your password.")
        forgive(self.request, {"username": self.name})
        return password


class ChangePasswordForm(ConfirmForm, NewPasswordForm):
    field_order = ["password"]


class TokenForm(AccountForm):
    label = forms.CharField(label="Name of a new token", max_length=40)
