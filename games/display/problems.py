"""What is wrong with a form that has no page of its own to say so."""

from django.forms import Form


def problems_of(form: Form) -> str:
    return " ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items())
