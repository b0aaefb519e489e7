import json
import re
from pathlib import Path

import pytest
from django.core.management import call_command

from config import static_files

HASH = r"\.[0-9a-f]{12}"


@pytest.fixture
def collected(settings, tmp_path):
    """An empty folder to collect into, with the site's real storage."""
    settings.STATIC_ROOT = tmp_path / "collected"
    settings.STORAGES = settings.STORAGES | {
        "staticfiles": {"BACKEND": "config.static_files.Storage"}
    }
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    return settings.STATIC_ROOT


@pytest.fixture
def source(settings, tmp_path):
    settings.STATICFILES_DIRS = [tmp_path / "source"]
    for name in ("js/keys.js", "css/keys.css"):
        (tmp_path / "source" / name).parent.mkdir(parents=True)
        (tmp_path / "source" / name).write_text("/* keys */")
    return tmp_path / "source"


def hashed_files(folder):
    paths = json.loads((folder / "staticfiles.json").read_text())["paths"]
    return {name: folder / hashed for name, hashed in paths.items()}


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("js/page.js", 'import "./keys.js";'),
        ("js/page.js", "import './keys.js'"),
        ("js/page.js", 'import { a, b as c } from "./keys.js";'),
        ("js/page.js", "import keys, {\n  a,\n} from\n  './keys.js'"),
        ("js/page.js", 'import * as keys from"../js/keys.js";'),
        ("js/page.js", 'import keys from "/static/js/keys.js";'),
        ("js/page.js", 'export * from "./keys.js";'),
        ("js/page.js", "export { a } from './keys.js';"),
        ("js/page.js", 'const keys = await import("./keys.js");'),
        ("js/page.js", "import( `./keys.js` ).then(start);"),
        ("js/deeper/page.js", 'import "../keys.js";'),
        ("css/page.css", '@import "keys.css";'),
        ("css/page.css", "@import url('keys.css');"),
    ],
)
def test_every_form_of_import_is_hashed(collected, source, name, code):
    (source / name).parent.mkdir(exist_ok=True)
    (source / name).write_text(code)
    call_command("collectstatic", interactive=False, verbosity=0)
    result = hashed_files(collected)[name].read_text()
    assert re.search(f"keys{HASH}", result)
    assert re.sub(HASH, "", result).replace("'", '"') == code.replace("'", '"')


def test_what_only_looks_like_an_import_is_left_alone(collected, source):
    code = 'Array.from("./abc"); import(`./${name}.js`); say(`from "${name}"`);'
    (source / "js/page.js").write_text(code)
    call_command("collectstatic", interactive=False, verbosity=0)
    assert hashed_files(collected)["js/page.js"].read_text() == code


def test_no_collected_module_names_an_unhashed_one(collected):
    call_command("collectstatic", interactive=False, ignore_patterns=["cards"], verbosity=0)
    modules = [file for file in hashed_files(collected).values() if file.suffix == ".js"]
    named = [
        (module, target)
        for module in modules
        for target in re.findall(r"""([^"'`\s]+\.js)["'`]""", module.read_text())
        if target != "/service-worker.js"  # A route, whose address must stay the same.
    ]
    assert len(named) > 10
    for module, target in named:
        assert re.search(rf"{HASH}\.js$", target), (module.name, target)
        assert (module.parent / target).exists()


def test_a_new_way_of_hashing_collects_unchanged_files_again(collected, source, monkeypatch):
    static_files.collect_if_changed()
    (collected / "left over").touch()
    static_files.collect_if_changed()
    assert (collected / "left over").exists()

    upgraded = source.parent / "static_files.py"
    upgraded.write_text(Path(static_files.__file__).read_text() + "# A change.")
    monkeypatch.setattr(static_files, "__file__", str(upgraded))
    static_files.collect_if_changed()
    assert not (collected / "left over").exists()


@pytest.mark.parametrize("pattern", ["staticfiles.json", ".fingerprint", "css/keys.*.css"])
@pytest.mark.parametrize("harm", ["deleted", "emptied", "overwritten"])
def test_a_damaged_file_is_collected_again(collected, source, pattern, harm):
    static_files.collect_if_changed()
    [file] = collected.glob(pattern)
    whole = file.read_bytes()
    if harm == "deleted":
        file.unlink()
    else:
        file.write_bytes(b"" if harm == "emptied" else b"\xa5" * len(whole))
    static_files.collect_if_changed()
    assert file.read_bytes() == whole
