"""A clock for real servers that a test can put forward, so that it need not wait for a turn."""

from datetime import timedelta
from pathlib import Path

from django.utils import timezone


class Clock:
    """Every server whose altered program holds `code` follows it, across restarts too."""

    def __init__(self, folder):
        self.file = Path(folder) / "seconds-ahead"
        self.file.write_text("0")
        self.code = f"import tests.clock\ntests.clock.follow({str(self.file)!r})"

    def put_forward(self, seconds):
        # A server may read the file at any moment, so it is replaced whole.
        draft = self.file.with_suffix(".draft")
        draft.write_text(str(float(self.file.read_text()) + seconds))
        draft.replace(self.file)

    def now(self):
        return timezone.now() + _lead(self.file)


def follow(file):
    """Runs in the server, before its models take `timezone.now` as a default."""
    true_now = timezone.now
    timezone.now = lambda: true_now() + _lead(Path(file))

    import config.wsgi  # noqa: F401 - This loads the apps, which the next import needs.
    from games.services.table import clock

    clock.LONGEST_GAP = timedelta(days=1)  # Otherwise a jump would be taken for downtime.


def _lead(file):
    return timedelta(seconds=float(file.read_text()))
