import inspect

import pytest

from tests.threads import run_alone

from .site import Site


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr("config.traffic.refusals.DELAY_SECONDS", 0)
    site = Site()
    yield site
    site.release()


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    names = inspect.signature(pyfuncitem.obj).parameters
    run_alone(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names}))
    return True
