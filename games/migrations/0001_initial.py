import django.core.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.casino
import games.models.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        help_text="3 to 20 letters (A to Z), digits or underscores.",
                        max_length=20,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[A-Za-z0-9_]{3,20}\\Z",
                                "A username is 3 to 20 letters (A to Z), digits or underscores.",
                            ),
                            django.core.validators.RegexValidator(
                                "(?i)\\A_*(guest|deleted)",
                                "A username cannot begin with “guest” or “deleted”.",
                                inverse_match=True,
                            ),
                        ],
                    ),
                ),
                ("is_guest", models.BooleanField(default=False, verbose_name="guest")),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False, help_text="May open the admin.", verbose_name="staff"
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True, help_text="May sign in and play.", verbose_name="active"
                    ),
                ),
                ("date_joined", models.DateTimeField(default=django.utils.timezone.now)),
                ("recovery_digest", models.CharField(blank=True, editable=False, max_length=64)),
                (
                    "coach",
                    models.CharField(
                        choices=[
                            ("off", "Off"),
                            ("after", "After each move"),
                            ("before", "Before each move"),
                        ],
                        default="after",
                        max_length=6,
                    ),
                ),
                ("shows_count", models.BooleanField(default=False)),
                (
                    "is_ranked",
                    models.BooleanField(default=True, verbose_name="on the leaderboards"),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Deck",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.ids.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("deck_count", models.PositiveSmallIntegerField()),
                (
                    "undrawn",
                    models.TextField(
                        blank=True, help_text="Cards between spaces, the top one first."
                    ),
                ),
                ("used_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Shoe",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.ids.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.PositiveIntegerField(help_text="A table's shoes count from 1.")),
                ("version", models.PositiveSmallIntegerField(default=1)),
                ("decks", models.PositiveSmallIntegerField()),
                ("server_seed", models.CharField(max_length=64)),
                ("client_seed", models.TextField(blank=True)),
                (
                    "shuffled_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("retired_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Casino",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(unique=True)),
                ("name", models.CharField(max_length=40)),
                ("tagline", models.CharField(blank=True, max_length=120)),
                (
                    "felt",
                    models.CharField(
                        choices=[
                            ("green", "Green"),
                            ("blue", "Blue"),
                            ("teal", "Teal"),
                            ("wine", "Wine"),
                            ("violet", "Violet"),
                        ],
                        default="green",
                        max_length=10,
                    ),
                ),
                (
                    "min_bet",
                    models.PositiveBigIntegerField(
                        validators=[
                            django.core.validators.StepValueValidator(
                                100, "Limits are whole dollars."
                            ),
                            django.core.validators.MaxValueValidator(10000000000000),
                        ]
                    ),
                ),
                (
                    "max_bet",
                    models.PositiveBigIntegerField(
                        blank=True,
                        null=True,
                        validators=[
                            django.core.validators.StepValueValidator(
                                100, "Limits are whole dollars."
                            ),
                            django.core.validators.MaxValueValidator(10000000000000),
                        ],
                    ),
                ),
                (
                    "rules",
                    models.JSONField(
                        blank=True,
                        default=dict,
                        help_text="The rules that differ from the defaults. A change applies from the next deal.",
                        validators=[games.models.casino.validate_rules],
                    ),
                ),
            ],
            options={
                "ordering": ["min_bet", "pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("max_bet", None),
                            ("max_bet__gte", models.F("min_bet")),
                            _connector="OR",
                        ),
                        name="casino_limits_in_order",
                        violation_error_message="The maximum bet cannot be below the minimum.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Bet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("amount", models.PositiveBigIntegerField()),
                ("client_seed", models.CharField(blank=True, max_length=64)),
                (
                    "by_bot",
                    models.BooleanField(
                        default=False, help_text="Any move in it was made with a token."
                    ),
                ),
                ("insurance", models.PositiveBigIntegerField(default=0)),
                (
                    "net",
                    models.BigIntegerField(
                        help_text="Empty until it is settled or returned.", null=True
                    ),
                ),
                (
                    "played_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="Placed, then dealt."
                    ),
                ),
                (
                    "expected",
                    models.FloatField(
                        help_text="The bet times the rules' edge, in cents.", null=True
                    ),
                ),
                (
                    "decided",
                    models.FloatField(
                        default=0, help_text="What its decisions added to the book's."
                    ),
                ),
                (
                    "worst",
                    models.FloatField(
                        default=0, help_text="The cost of its worst mistake, in bets."
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bets",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "casino",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="games.casino",
                    ),
                ),
            ],
            options={
                "ordering": ["seat"],
            },
        ),
        migrations.CreateModel(
            name="Hand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveSmallIntegerField()),
                ("cards", models.TextField()),
                ("total", models.PositiveSmallIntegerField()),
                ("stake", models.PositiveBigIntegerField()),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("blackjack", "Blackjack"),
                            ("win", "Win"),
                            ("push", "Push"),
                            ("lose", "Lose"),
                            ("bust", "Bust"),
                            ("surrender", "Surrender"),
                        ],
                        max_length=10,
                    ),
                ),
                ("net", models.BigIntegerField(default=0)),
                (
                    "bet",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hands",
                        to="games.bet",
                    ),
                ),
            ],
            options={
                "ordering": ["index"],
            },
        ),
        migrations.CreateModel(
            name="Heat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "casino",
                    models.PositiveIntegerField(help_text="A casino's key, or 0 for them all."),
                ),
                (
                    "span",
                    models.CharField(
                        choices=[
                            ("quarter", "Quarter hour"),
                            ("day", "UTC day"),
                            ("all", "All time"),
                        ],
                        max_length=7,
                    ),
                ),
                ("start", models.DateTimeField()),
                ("cell", models.CharField(max_length=12)),
                ("mistakes", models.PositiveIntegerField()),
                ("cost", models.FloatField(help_text="In bets.")),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("opening", "Opening balance"),
                            ("bet", "Bet"),
                            ("double", "Double"),
                            ("split", "Split"),
                            ("insurance", "Insurance"),
                            ("payout", "Payout"),
                            ("refund", "Refund"),
                            ("top_up", "Top-up"),
                            ("adjustment", "Adjustment"),
                        ],
                        max_length=10,
                    ),
                ),
                ("amount", models.BigIntegerField()),
                ("balance", models.PositiveBigIntegerField(verbose_name="balance after")),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("made_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "bet",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="games.bet",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "staff",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "ledger entries",
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.ids.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("rules", models.JSONField()),
                (
                    "custom",
                    models.BooleanField(default=False, help_text="Not the casino's own rules."),
                ),
                (
                    "start",
                    models.PositiveSmallIntegerField(
                        help_text="Where its first card lay in the shoe."
                    ),
                ),
                (
                    "cards",
                    models.TextField(
                        help_text="In the order dealt. Secret until the round is settled."
                    ),
                ),
                (
                    "unseen",
                    models.JSONField(
                        help_text="The shoe's aces, twos, …, ten-values before the deal."
                    ),
                ),
                (
                    "dealt_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("settled_at", models.DateTimeField(null=True)),
                (
                    "casino",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="games.casino",
                    ),
                ),
                (
                    "shoe",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rounds",
                        to="games.shoe",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="bet",
            name="round",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="bets",
                to="games.round",
            ),
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("insure", "Insure"),
                            ("decline", "Decline"),
                            ("hit", "Hit"),
                            ("stand", "Stand"),
                            ("double", "Double"),
                            ("split", "Split"),
                            ("surrender", "Surrender"),
                        ],
                        max_length=10,
                    ),
                ),
                ("amount", models.PositiveBigIntegerField(default=0)),
                (
                    "by",
                    models.CharField(
                        choices=[
                            ("player", "Player"),
                            ("bot", "Bot"),
                            ("clock", "Clock"),
                            (
                                "table",
                                "Table, for a player who has left or has no money to insure with",
                            ),
                        ],
                        default="player",
                        max_length=10,
                    ),
                ),
                ("hinted", models.BooleanField(default=False)),
                (
                    "spare",
                    models.PositiveBigIntegerField(
                        help_text="What the wallet held, up to another bet."
                    ),
                ),
                (
                    "grade",
                    models.JSONField(help_text="Empty until the coach has seen it.", null=True),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="actions",
                        to="games.round",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.DateTimeField()),
                ("by_bot", models.BooleanField()),
                (
                    "rounds",
                    models.PositiveIntegerField(
                        default=0, help_text="With stakes, at a casino's own rules."
                    ),
                ),
                ("winnings", models.BigIntegerField(default=0)),
                (
                    "decisions",
                    models.PositiveIntegerField(
                        default=0, help_text="The player's own, without hints."
                    ),
                ),
                (
                    "given_up",
                    models.FloatField(default=0, help_text="Against the best play, in bets."),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.models.ids.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "custom_rules",
                    models.JSONField(help_text="Empty where the casino's rules apply.", null=True),
                ),
                ("seat_count", models.PositiveSmallIntegerField(default=1)),
                ("listed", models.BooleanField(default=False)),
                ("next_seed", models.CharField(default=games.models.ids.new_seed, max_length=64)),
                (
                    "version",
                    models.PositiveBigIntegerField(default=0, help_text="Rises with every change."),
                ),
                ("deadline", models.DateTimeField(null=True)),
                (
                    "clock",
                    models.CharField(
                        blank=True, help_text="What the deadline waits for.", max_length=40
                    ),
                ),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("active_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(null=True)),
                (
                    "casino",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="games.casino"
                    ),
                ),
                (
                    "last_round",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.round",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="shoe",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="shoes",
                to="games.table",
            ),
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("moves", models.PositiveIntegerField(default=0)),
                (
                    "hinted_move",
                    models.PositiveIntegerField(
                        help_text="A move that has had its hint.", null=True
                    ),
                ),
                ("idle_rounds", models.PositiveSmallIntegerField(default=0)),
                (
                    "last_bet",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.bet",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.table",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="round",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="rounds", to="games.table"
            ),
        ),
        migrations.AddField(
            model_name="bet",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="bets", to="games.table"
            ),
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["made_at"],
            },
        ),
        migrations.CreateModel(
            name="Totals",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "casino",
                    models.PositiveIntegerField(help_text="A casino's key, or 0 for them all."),
                ),
                (
                    "span",
                    models.CharField(
                        choices=[
                            ("quarter", "Quarter hour"),
                            ("day", "UTC day"),
                            ("all", "All time"),
                        ],
                        max_length=7,
                    ),
                ),
                ("start", models.DateTimeField()),
                (
                    "figures",
                    models.JSONField(
                        help_text="A `games.selectors.figures.Figures`, less its zeros."
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "totals",
            },
        ),
        migrations.CreateModel(
            name="Wallet",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("balance", models.BigIntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("balance__gte", 0)), name="no_overdraft"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                django.db.models.functions.text.Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message="That username is taken.",
            ),
        ),
        migrations.AddConstraint(
            model_name="hand",
            constraint=models.UniqueConstraint(
                models.F("bet"), models.F("index"), name="hands_in_order"
            ),
        ),
        migrations.AddConstraint(
            model_name="heat",
            constraint=models.UniqueConstraint(
                fields=("player", "span", "start", "casino", "cell"), name="one_row_of_heat"
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.UniqueConstraint(
                models.F("bet"),
                condition=models.Q(("kind__in", ["payout", "refund"])),
                name="a_bet_is_paid_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("bet", None), ("kind__in", ["payout", "refund"]), _negated=True
                ),
                name="a_payout_has_a_bet",
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.UniqueConstraint(
                models.F("player"), condition=models.Q(("kind", "opening")), name="one_opening"
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind", "adjustment"), ("reason", ""), _negated=True),
                name="an_adjustment_has_a_reason",
            ),
        ),
        migrations.AddConstraint(
            model_name="action",
            constraint=models.UniqueConstraint(
                models.F("round"), models.F("number"), name="actions_in_order"
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                models.F("start"), models.F("by_bot"), models.F("player"), name="one_standing"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("deadline__isnull", False)),
                fields=["deadline"],
                name="on_clock",
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("closed_at", None), ("listed", True)),
                fields=["opened_at"],
                name="listed",
            ),
        ),
        migrations.AddConstraint(
            model_name="shoe",
            constraint=models.UniqueConstraint(
                models.F("table"), models.F("number"), name="shoes_in_order"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                models.F("table"), models.F("number"), name="one_player_in_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                models.F("table"), models.F("player"), name="one_seat_for_a_player"
            ),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(fields=["casino", "dealt_at"], name="round_by_casino"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                models.F("shoe"), models.F("start"), name="cards_are_dealt_once"
            ),
        ),
        migrations.AddIndex(
            model_name="bet",
            index=models.Index(fields=["player", "played_at", "id"], name="bet_history"),
        ),
        migrations.AddIndex(
            model_name="bet",
            index=models.Index(
                fields=["player", "casino", "played_at", "id"], name="bet_by_casino"
            ),
        ),
        migrations.AddIndex(
            model_name="bet",
            index=models.Index(
                condition=models.Q(("net", None)), fields=["player"], name="bet_outstanding"
            ),
        ),
        migrations.AddIndex(
            model_name="bet",
            index=models.Index(
                condition=models.Q(("expected", None)), fields=["round"], name="bet_unreviewed"
            ),
        ),
        migrations.AddIndex(
            model_name="bet",
            index=models.Index(
                condition=models.Q(("worst__gt", 0)),
                fields=["player", "played_at"],
                name="bet_mistaken",
            ),
        ),
        migrations.AddConstraint(
            model_name="bet",
            constraint=models.UniqueConstraint(
                models.F("round"), models.F("seat"), name="one_bet_for_a_seat"
            ),
        ),
        migrations.AddIndex(
            model_name="totals",
            index=models.Index(fields=["span", "start"], name="totals_by_day"),
        ),
        migrations.AddConstraint(
            model_name="totals",
            constraint=models.UniqueConstraint(
                fields=("player", "casino", "span", "start"), name="one_row_of_totals"
            ),
        ),
    ]
