"""Hashed, compressed static files, collected into the data folder."""

import hashlib
import json
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from . import environment

# Libraries' files that no page loads. Compressing them would slow the first start.
UNUSED_FILES = [
    "*.map",
    "rest_framework/*",
    "htmax-*",
    "htmx-4*",
    "redoc",
    "*-standalone-preset.js",
]

# The address after `from`, `import` or `import(`, in any quotes. Django's own patterns want a
# semicolon and particular spaces, and would also rewrite the libraries' bundles.
MODULE_ADDRESS = (
    r"(?P<matched>(?P<keyword>\bfrom\s*|\bimport\s*\(?\s*)"
    r"""(?P<quote>["'`])(?P<url>\.{0,2}/[^"'`$\s]+)(?P=quote))"""
)
CSS_URL = r"""(?P<matched>url\(['"]{0,1}\s*(?P<url>.*?)["']{0,1}\))"""
CSS_IMPORT = r"""(?P<matched>@import\s*["'](?P<url>.*?)["'])"""


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Also hashes the imports between our ES modules, so that an upgrade never mixes versions."""

    patterns = (
        ("*.css", (CSS_URL, (CSS_IMPORT, '@import "%(url)s"'))),
        ("js/*.js", ((MODULE_ADDRESS, "%(keyword)s%(quote)s%(url)s%(quote)s"),)),
    )


def collect_if_changed() -> None:
    """Collects again after an upgrade, and when a collected file is lost or damaged."""
    root = Path(settings.STATIC_ROOT)
    fingerprint = _fingerprint()
    if _is_up_to_date(root, fingerprint):
        return
    # collectstatic reads the old manifest before it clears the folder.
    (root / Storage.manifest_name).unlink(missing_ok=True)
    call_command(
        "collectstatic", interactive=False, clear=True, ignore_patterns=UNUSED_FILES, verbosity=0
    )
    files = sorted(file for file in root.rglob("*") if file.is_file())
    digests = {str(file.relative_to(root)): _digest(file) for file in files}
    stamp = {"sources": fingerprint, "collected": digests}
    (root / environment.STATIC_STAMP).write_text(json.dumps(stamp))


def _is_up_to_date(root: Path, fingerprint: str) -> bool:
    try:
        stamp = json.loads((root / environment.STATIC_STAMP).read_bytes())
        if stamp["sources"] != fingerprint:
            return False
        return all(_digest(root / name) == digest for name, digest in stamp["collected"].items())
    except (OSError, ValueError, TypeError, KeyError):  # A file is gone, or the stamp is damaged.
        return False


def _digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def _fingerprint() -> str:
    files = sorted(
        Path(storage.path(name))
        for finder in get_finders()
        for name, storage in finder.list(UNUSED_FILES)
    )
    files.append(Path(__file__))  # An upgrade may change only the way that they are hashed.
    listing = "".join(f"{file} {file.stat().st_size} {file.stat().st_mtime_ns}\n" for file in files)
    return hashlib.sha256(listing.encode()).hexdigest()
