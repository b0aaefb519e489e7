"""Hashed, compressed static files, collected into the data folder."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Libraries' files that no page loads. Compressing them would slow the first start.
UNUSED = ["*.map", "rest_framework/*", "htmax-*", "htmx-4*", "redoc", "*-standalone-preset.js"]


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also hashes the imports between our ES modules, so that an upgrade never mixes versions."""

    patterns = (
        ("*.css", (r"""(?P<matched>url\(['"]{0,1}\s*(?P<url>.*?)["']{0,1}\))""",)),
        ("js/*.js", ((r'(?P<matched>from "(?P<url>\.[^"]+)")', 'from "%(url)s"'),)),
    )


def collect_if_changed() -> None:
    stamp = Path(settings.STATIC_ROOT) / ".fingerprint"
    fingerprint = _fingerprint()
    if not stamp.exists() or stamp.read_text() != fingerprint:
        call_command(
            "collectstatic", interactive=False, clear=True, ignore_patterns=UNUSED, verbosity=0
        )
        stamp.write_text(fingerprint)


def _fingerprint() -> str:
    files = sorted(
        Path(storage.path(name))
        for finder in get_finders()
        for name, storage in finder.list(UNUSED)
    )
    listing = "".join(f"{file} {file.stat().st_size} {file.stat().st_mtime_ns}\n" for file in files)
    return hashlib.sha256(listing.encode()).hexdigest()
