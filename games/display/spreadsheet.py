"""Keeps a name as text in a spreadsheet, which reads each cell in its owner's language."""

import re

# Both lists have a line each for English, German, French, Spanish, Portuguese, Italian and
# Dutch.
_TRUTH_VALUES = """
    true false
    wahr falsch
    vrai faux
    verdadero falso
    verdadeiro falso
    vero falso
    waar onwaar
"""
_MONTHS = """
    january february march april may june july august september october november december
    januar februar märz mrz april mai juni juli august september oktober november dezember
    janvier février mars avril mai juin juillet août septembre octobre novembre décembre
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro
    gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
    januari februari maart mrt april mei juni juli augustus september oktober november december
"""
_WORD_AND_NUMBERS = re.compile(r"([^\W\d_]{3,})[ .,/-]*\d[\d .,/:-]*")


def as_text_cell(name: str) -> str:
    """A spreadsheet would run `=1+1`, and make `007` a number, `true` TRUE and `mar1` a date."""
    lower = name.lower()
    if not name[:1].isalpha() or lower in _TRUTH_VALUES.split() or _is_date(lower):
        return f"'{name}"
    return name


def _is_date(text: str) -> bool:
    found = _WORD_AND_NUMBERS.fullmatch(text)
    return found is not None and any(month.startswith(found[1]) for month in _MONTHS.split())
