"""What chooses a leaderboard."""

from django import forms

from .leaderboards import Choice

PAGE_MIN_ROUNDS = 50


def _choice(*values: str) -> forms.ChoiceField:
    wrong = {"invalid_choice": f"Choose {' or '.join(values)}."}
    return forms.ChoiceField(choices=[(v, v) for v in values], required=False, error_messages=wrong)


class BoardFilter(forms.Form):
    board = _choice("winnings", "skill")
    period = _choice("week", "all")
    bots = forms.CharField(required=False)
    min_rounds = forms.IntegerField(required=False, min_value=0, max_value=10**9)

    def clean_bots(self) -> bool:
        given = self.cleaned_data["bots"].lower()
        if given not in ("", "false", "0", "true", "1"):
            raise forms.ValidationError("Choose true or false.")
        return given in ("true", "1")

    def for_api(self) -> Choice:
        return self._chosen("winnings", self.cleaned_data["min_rounds"] or 0)

    def for_page(self) -> Choice:
        return self._chosen("skill", PAGE_MIN_ROUNDS)

    def _chosen(self, default_board: str, min_rounds: int) -> Choice:
        given = self.cleaned_data
        board = given["board"] or default_board
        return Choice(board, given["period"] or "week", given["bots"], min_rounds)
