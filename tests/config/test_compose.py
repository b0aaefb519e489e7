"""compose.yaml and the manual, against the settings that the code reads."""

import re

import yaml

from tests.server import ROOT, Server

# The image fixes the data folder, and the compose file brings its own database.
FIXED = {"BLACKJACK_DATA_DIR", "DATABASE_URL"}


def settings_read():
    sources = [
        file for app in ("config", "games", "scoreboard") for file in ROOT.glob(f"{app}/**/*.py")
    ]
    code = "".join(file.read_text() for file in sources)
    return set(re.findall(r'"(BLACKJACK_[A-Z_]+|DATABASE_URL)"', code))


def site_environment():
    return yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]["site"]["environment"]


def settings_of(site):
    return re.sub(r" at 0x\w+", "", site.run("diffsettings").stdout)


def test_compose_hands_on_every_setting():
    handed_on = {name: value for name, value in site_environment().items() if name not in FIXED}
    assert handed_on == {name: f"${{{name}:-}}" for name in settings_read() - FIXED}


def test_the_manual_lists_every_setting():
    listed = re.findall(r"(?m)^\| `([A-Z_]+)` \|", (ROOT / "docs/deployment.md").read_text())
    assert set(listed) == settings_read()


def test_a_setting_that_compose_leaves_empty_keeps_its_default(tmp_path):
    empty = dict.fromkeys(settings_read() - FIXED, "")
    settings_of(Server(tmp_path))  # The first run makes the key, which a setting records.
    unset = settings_of(Server(tmp_path))
    assert "TURN_SECONDS = 30" in unset
    assert settings_of(Server(tmp_path, **empty)) == unset
