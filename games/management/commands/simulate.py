import heapq
import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from itertools import tee
from typing import Any, NoReturn

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from config import data_folder
from games.display.plans.report import Report, as_json, as_lines
from games.engine.errors import quoted
from games.engine.rules import Rules
from games.management.simulation_options import NEEDS, add_options
from games.models import Casino
from games.selectors.coach.indices import setup_for
from games.simulator.packing import pack_game
from games.simulator.plans import Plan, Rounds, Setup, Trips
from games.simulator.ramps import FLAT
from games.simulator.runs import COMPILING, load_kernel, play_blocks
from games.strategy.counting import HI_LO

INTERRUPTED = 130
# Sessions are dealt apart from the rounds, and take as many again. A short run gets more of them.
FEWEST_SESSIONS = 20_000
ROUNDS_FOR_THE_FEWEST = 20_000_000


class Command(BaseCommand):
    help = "Plays one seat by basic strategy, or by a count, and says what that wins or loses."
    requires_system_checks = ()

    def create_parser(self, prog_name: str, subcommand: str, **options: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, **options)

        def refuse_without_the_usage(message: str) -> NoReturn:
            parser.exit(2, f"CommandError: {message}\n")

        parser.error = refuse_without_the_usage  # type: ignore[method-assign]
        return parser

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        for option, needed in NEEDS.items():
            if options[option] and not options[needed]:
                raise CommandError(f"--{option} needs --{needed}.", returncode=2)
        rules = _rules_of(options["casino"], options["rules"])
        setup = setup_for(rules, options["count"] or HI_LO, with_indices=options["indices"])
        load_kernel(settings.KERNEL_CACHE, on_compile=lambda: print(COMPILING, file=sys.stderr))
        rounds = Rounds(options["rounds"], options["seed"])
        trips = _trips_of(options)
        results: dict[Plan | None, Any] = {}
        try:
            _run(setup, [rounds, trips] if trips else [rounds], options["threads"], results)
        except KeyboardInterrupt:
            if rounds in results:
                print("Stopped early. This is the result so far.", file=sys.stderr)
                self._print(results[rounds], trips, results.get(trips), options)
            sys.exit(INTERRUPTED)
        self._print(results[rounds], trips, results.get(trips), options)

    def _print(self, tally: Any, plan: Trips | None, trips: Any, options: dict[str, Any]) -> None:
        ramp = options["ramp"] or FLAT
        report = Report(options["seed"], ramp, tally, bool(options["count"]), plan, trips)
        text = json.dumps(as_json(report)) if options["json"] else "\n".join(as_lines(report))
        self.stdout.write(text)


def _rules_of(slug: str | None, rules: Rules | None) -> Rules:
    if slug is None:
        with suppress(ImproperlyConfigured):  # The folder is only a cache here.
            data_folder.create()
        return rules or Rules()
    with redirect_stdout(sys.stderr):
        data_folder.prepare()
    casinos = {casino.slug: casino for casino in Casino.objects.order_by("pk")}
    if slug not in casinos:
        known = ", ".join(casinos)
        raise CommandError(f"No casino is called {quoted(slug)}. They are {known}.", returncode=2)
    return casinos[slug].house_rules


def _trips_of(options: dict[str, Any]) -> Trips | None:
    length = options["session"]
    if not length:
        return None
    fewest = min(FEWEST_SESSIONS, ROUNDS_FOR_THE_FEWEST // length)
    trips = max(options["rounds"] // length, fewest)
    return Trips(trips, length, options["bankroll"], options["seed"], options["ramp"] or FLAT)


def _run(setup: Setup, plans: list[Plan], threads: int, results: dict[Plan | None, Any]) -> None:
    """Adds each block to `results` as it comes, so that an interruption loses nothing."""
    to_play, to_add = tee(_in_step(plans))
    played = play_blocks(pack_game(*setup), to_play, threads)
    layout = "{percentage:3.0f}% |{bar}| {elapsed} gone, {remaining} to go"
    with tqdm(total=sum(plan.blocks for plan in plans), bar_format=layout, delay=0.5) as bar:
        for (plan, _), result in zip(to_add, played, strict=True):
            results[plan] = results[plan] + result if plan in results else result
            bar.update()


def _in_step(plans: list[Plan]) -> Iterator[tuple[Plan, int]]:
    """All the plans' blocks, mixed so that the plans finish together."""

    def blocks_of(plan: Plan) -> Iterator[tuple[Plan, int]]:
        return ((plan, block) for block in range(plan.blocks))

    return iter(heapq.merge(*map(blocks_of, plans), key=lambda each: each[1] / each[0].blocks))
