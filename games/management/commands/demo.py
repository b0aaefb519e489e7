import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from config import data_folder
from config.sqlite import checks
from games.engine.errors import Invalid
from games.services import demo


class Command(BaseCommand):
    help = "Fills a new database with demo players, and rounds that the engine really plays."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--rounds", type=int, default=10_000)
        parser.add_argument("--players", type=int, default=30)
        parser.add_argument(
            "--seed", type=int, default=1, help="the same seed deals the same cards"
        )

    def handle(self, *args: Any, rounds: int, players: int, seed: int, **options: Any) -> None:
        if rounds < 1 or players < 2:
            raise CommandError("A demo needs 1 or more --rounds, and 2 or more --players.")
        data_folder.prepare()
        checks.require_sound()
        password = secrets.token_urlsafe(9)
        try:
            with tqdm(total=rounds, unit=" rounds", delay=0.5) as bar:
                for played in demo.fill(rounds, players, password, seed):
                    bar.update(played)
        except Invalid as error:
            raise CommandError(str(error)) from None
        self.stdout.write(
            f"Start the site, and sign in as {demo.STAR} with the password {password}"
        )
