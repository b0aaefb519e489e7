"""The rules that a Learn page teaches, and the addresses of its pages."""

from dataclasses import dataclass
from typing import Protocol

from django.urls import reverse

from games.engine.rules import Rules
from games.models import Casino

from .rule_address import spell_rules


class Played(Protocol):
    """A `Game`, or the view of a table or of a round."""

    @property
    def casino(self) -> Casino: ...

    @property
    def rules(self) -> Rules: ...


@dataclass(frozen=True)
class RuleSet:
    rules: Rules
    casino: Casino | None = None
    """Set only if the rules are this casino's own."""

    @classmethod
    def of_casino(cls, casino: Casino) -> "RuleSet":
        return cls(casino.house_rules, casino)

    @classmethod
    def of_game(cls, game: Played) -> "RuleSet":
        is_casinos_own = game.rules == game.casino.house_rules
        return cls(game.rules, game.casino if is_casinos_own else None)

    @property
    def key(self) -> str:
        """What stands for it in an address: the casino's slug, or else the rules' words."""
        return self.casino.slug if self.casino else spell_rules(self.rules)

    @property
    def name(self) -> str:
        return self.casino.name if self.casino else "Custom rules"

    @property
    def felt(self) -> str:
        return self.casino.felt if self.casino else Casino.Felt.GREEN

    @property
    def has_stakes(self) -> bool:
        return self.casino is None or self.casino.has_stakes

    @property
    def query(self) -> dict[str, str]:
        """What makes a drill, the basics or the calculator use these rules."""
        return {"casino" if self.casino else "rules": self.key}

    @property
    def query_string(self) -> str:
        """Neither a slug nor the rules' words have a character that needs escaping."""
        return "&".join(f"{name}={value}" for name, value in self.query.items())

    @property
    def chart_url(self) -> str:
        return reverse("chart", args=[self.key])


def chart_url(game: Played) -> str:
    """The casino's chart if the rules are its own, or else an address that holds the rules."""
    return RuleSet.of_game(game).chart_url


def comparison_url(first: RuleSet, second: RuleSet) -> str:
    return reverse("compare", args=[first.key, second.key])
