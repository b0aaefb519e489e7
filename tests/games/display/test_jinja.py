import pytest
from django.template import engines


@pytest.mark.parametrize("debug", [False, True])
def test_text_is_escaped_and_a_missing_value_is_blank(settings, debug):
    settings.DEBUG = debug
    settings.TEMPLATES = settings.TEMPLATES  # Assigning it makes Django build the engines again.
    template = engines["jinja2"].from_string("{{ name }}|{{ you.step }}|{{ winner }}")
    assert template.render({"name": "<b>", "you": None}) == "&lt;b&gt;||"
