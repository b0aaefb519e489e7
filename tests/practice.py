"""A counter at the practice table."""

from games.engine.moves import parse_move
from games.engine.rules import Rules
from games.models import Casino, Game, MyGame, Table
from games.models.practice import Answer, PracticeSetup
from games.selectors.coach.grading import unseen_at
from games.selectors.practice.progress import graded_shoes
from games.selectors.practice.report import read_report
from games.selectors.public.table import read_table
from games.services.practice import practice_shoes
from games.services.practice.practice_table import sit_down
from games.services.table import play
from games.strategy.counting import running_count
from tests.notation import dollars


def game_with(casino="las-vegas", limits=None, **rules):
    casino = Casino.objects.get(slug=casino)
    return Game.at(casino, Rules.parse(casino.rules | rules), limits)


def choose_game(player, game):
    MyGame.objects.update_or_create(game.as_columns(), player=player)


class Counter:
    """Plays through the services. Alone, and asked only at the end, unless told otherwise."""

    def __init__(self, player, game=None, **settings):
        game = game or game_with()
        usual = {"count": "hi-lo", "unit": game.limits.min_bet, "ramp": (1, 2, 4, 8)}
        self.player = player
        self.setup = PracticeSetup(**usual | {"computers": 0, "asks_every": 0} | settings)
        choose_game(player, game)
        self.id = sit_down(player, game, self.setup).pk

    @property
    def table(self):
        return read_table(self.id, self.player)

    @property
    def row(self):
        return Table.objects.get(pk=self.id)

    @property
    def count(self):
        round_ = self.table.round
        return running_count(round_.rules.decks, unseen_at(round_), self.setup.system)

    def play(self, actions="", bet=None):
        """Takes these actions, and then declines and stands."""
        table = play.bet(self.id, self.player, dollars(bet) if bet else self.setup.unit).view()
        actions = actions.split()
        while table.you.in_round:
            usual = "decline" if "decline" in table.you.legal else "stand"
            move = parse_move(actions.pop(0) if actions else usual)
            table = play.act(self.id, self.player, move).view()

    def answer(self, off_by=0):
        given = Answer(self.table.round.id, self.count + off_by)
        practice_shoes.answer(self.id, self.player, given)

    def finish(self, off_by=0):
        """Ends the shoe, and returns its report."""
        practice_shoes.end_early(self.id, self.player)
        if self.table.practice.is_asking:
            self.answer(off_by)
        shoe = self.table.round.shoe
        practice_shoes.grade(self.id, self.player, shoe)
        return read_report(shoe, self.player, graded_shoes(self.player).get(shoe=shoe).state)
