"""The site's settings, in a throwaway data folder."""

# ruff: noqa: E402
import atexit
import os
import shutil
import tempfile

os.environ["BLACKJACK_DATA_DIR"] = tempfile.mkdtemp(prefix="blackjack-tests-")
atexit.register(shutil.rmtree, os.environ["BLACKJACK_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: F403
from config.settings import DATA_DIR, DATABASES, STATIC_ROOT, STORAGES

# A file, not memory: threads must meet SQLite's real locking.
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
DATABASES["default"]["CONN_MAX_AGE"] = 0
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT.mkdir()
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
