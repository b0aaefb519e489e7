"""The site's settings, in a throwaway data folder."""

# ruff: noqa: E402
import atexit
import os
import shutil
import tempfile
from pathlib import Path

os.environ["BLACKJACK_DATA_DIR"] = tempfile.mkdtemp(prefix="blackjack-tests-")
atexit.register(shutil.rmtree, os.environ["BLACKJACK_DATA_DIR"], ignore_errors=True)
# Workers inherit this from the process that starts them, and so share it.
os.environ.setdefault("TEST_RUN_FOLDER", os.environ["BLACKJACK_DATA_DIR"])
# The simulator is compiled once in a run, for the tests and for the servers that they start.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(os.environ["TEST_RUN_FOLDER"]) / "kernel"))

from config.settings import *  # noqa: F403
from config.settings import CACHES, DATA_DIR, DATABASES, STATIC_ROOT, STORAGES

# A file, not memory: threads must meet SQLite's real locking.
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
DATABASES["default"]["CONN_MAX_AGE"] = 0
CACHES["books"]["LOCATION"] = Path(os.environ["TEST_RUN_FOLDER"]) / "books"
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT.mkdir()
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
