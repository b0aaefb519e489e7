import pytest
from django.utils import timezone

from games.selectors.audit import audit


@pytest.fixture
def wait(time_machine):
    time_machine.move_to(timezone.now().replace(hour=12), tick=False)
    return time_machine.shift


@pytest.fixture
def audited(db):
    """Whatever the test does, the audit must find nothing afterwards."""
    yield
    assert audit() == []
