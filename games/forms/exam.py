from django import forms

from games.engine.moves import Action

LARGEST_KEY = 2**63 - 1


class ExamForm(forms.Form):
    exam = forms.IntegerField(min_value=1, max_value=LARGEST_KEY)


class AnswerForm(ExamForm):
    number = forms.IntegerField(min_value=0)
    answer = forms.TypedChoiceField(
        choices=[(each.value, each.value) for each in Action], coerce=Action
    )
