from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine.errors import Invalid
from games.engine.verification import Mismatch, read_shoe, verify
from games.management.input_files import open_text


class Command(BaseCommand):
    help = "Checks that a retired shoe was dealt as it was committed. Needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a shoe's JSON, or - for standard input")
        parser.add_argument(
            "--commitment", metavar="HEX", help="the commitment that you noted before the bet"
        )
        parser.add_argument(
            "--client-seed",
            metavar="S",
            help="the seed that you sent with the shoe's first bet; "
            "write --client-seed=S if it starts with a hyphen",
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            with open_text(file) as text:
                shoe = read_shoe(text)
            findings = verify(shoe, options["commitment"], options["client_seed"])
        except Invalid as error:
            raise CommandError(f"Cannot check this shoe. {error}") from None
        except Mismatch as error:
            raise CommandError(f"The shoe fails the check. {error}") from None
        self.stdout.write("\n".join(["The shoe passes the check.", *findings]))
