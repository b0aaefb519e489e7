from typing import Any

from django.core.management.base import BaseCommand, CommandError

from config.sqlite import checks
from games.models import Round, Wallet
from games.selectors.audit import audit


class Command(BaseCommand):
    help = (
        "Checks wallets against the ledger, totals against hands and rounds against their replay."
    )
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        checks.require_sound(thorough=True)
        problems = audit()
        for problem in problems:
            self.stdout.write(problem)
        if problems:
            raise CommandError(f"Mismatches: {len(problems):,}.")
        wallets = Wallet.objects.count()
        rounds = Round.objects.count()
        self.stdout.write(f"Everything matches. Wallets: {wallets:,}. Rounds: {rounds:,}.")
