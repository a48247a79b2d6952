"""The catalogues: complete, read as gettext would, and carried by the package."""

import os
import re
import shutil
import subprocess
import sys
from itertools import pairwise

import pytest
from babel.messages.catalog import Catalog
from PIL import Image

from lcrbox.settings.model import CATALOGUES, LANGUAGES
from lcrbox.show.language import _, language_name, ngettext, speaking
from tests import catalogues, gallery, gift_card, guides
from tests.catalogues import PACKAGE, TRANSLATED

STALE = "run: python -m tests.catalogues"


@pytest.fixture(scope="module")
def template():
    return catalogues.extracted()


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_translation_is_missing_fuzzy_obsolete_or_has_wrong_fields(language, template):
    assert list(catalogues.faults(catalogues.read(language), template)) == [], STALE


@pytest.mark.parametrize(
    ("english", "translated", "flags", "faults"),
    [
        ("Hello {name}", "Hola {name}", (), []),
        ("Hello {name}", "", (), ["missing"]),
        ("Hello {name}", "Hola {name}", ("fuzzy",), ["fuzzy"]),
        ("Hello {name}", "Hola", (), ["wrong fields"]),
        ("Hello {name}", "Hola {nombre}", (), ["wrong fields"]),
        ("Hello {name}", "Hola {name:d}", (), ["wrong fields"]),
        ("Hello {name}", "Hola {name", (), ["wrong fields"]),
        ("Hello {name}", "Hola\n{name}", (), ["wrong number of lines"]),
        ("Goodbye {name}", "Adiós {name}", (), ["missing", "obsolete"]),
    ],
)
def test_each_kind_of_fault_is_found(english, translated, flags, faults):
    template, spanish = Catalog(), Catalog("es")
    template.add("Hello {name}")
    spanish.add(english, translated, flags=flags)
    assert [fault.split(":")[0] for fault in catalogues.faults(spanish, template)] == faults


def test_english_is_found_inside_an_f_string_but_may_not_be_one():
    source = """x = f"{_('One')} {ngettext('a', 'b', n)} {pgettext('dice', 'Two')} {_(y)}" """
    found = [(context, english) for _, context, english, _ in catalogues.marked(source)]
    assert found == [(None, "One"), (None, ("a", "b")), ("dice", "Two")]
    with pytest.raises(ValueError, match="plain text"):
        list(catalogues.marked('_(f"Hello {name}")'))


def test_unfinished_entries_are_left_out_of_a_file_that_windows_saved(tmp_path, monkeypatch):
    text = r"""msgid "Empty"
msgstr ""
#, fuzzy
msgid "Unsure"
msgstr "Dudoso"

#, fuzzy
#~ msgid "Old"
#~ msgstr "Viejo"

msgid "One"
msgid_plural "Many"
msgstr[0] "Uno"
msgstr[1] ""

msgid "Say"
msgstr ""
"Di \"sí\""
"\n" """
    (tmp_path / "xx.po").write_text(text, "utf-8-sig", newline="\r\n")
    monkeypatch.setattr("lcrbox.show.language.CATALOGUES", tmp_path)
    with speaking("xx"):
        said = [_(english) for english in ("Empty", "Unsure", "Old", "Say")]
        assert said == ["Empty", "Unsure", "Old", 'Di "sí"\n']
        assert [ngettext("One", "Many", count) for count in (1, 2)] == ["Uno", "Many"]
    assert language_name("xx") == "Xx"


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_players_guide_is_up_to_date(language):
    for name, content in guides.outputs(language).items():
        if isinstance(content, str):
            assert (gallery.DOCS / name).read_text("utf-8") == content, STALE
        else:
            with Image.open(gallery.DOCS / name) as picture:
                assert picture.convert("RGB") == content.convert("RGB"), f"{name}: {STALE}"


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_gift_card_is_up_to_date_and_each_step_keeps_to_its_room(language):
    card = (gallery.DOCS / gift_card.file_name(language)).read_text("utf-8")
    assert card == gift_card.page(language), STALE
    rows = [int(row) for row in re.findall(r'<text x="65" y="(\d+)"', card)]
    assert all(below - above >= 5 for above, below in pairwise([*rows, 197]))


def run(*words, folder):
    """With lcrbox from that folder."""
    env = os.environ | {"PYTHONPATH": str(folder), "PYTHONUTF8": "1"}
    done = subprocess.run(words, cwd=folder, env=env, capture_output=True, timeout=240)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


@pytest.fixture
def copy(tmp_path):
    """What the installer builds from."""
    folder = tmp_path / "copy"
    shutil.copytree(PACKAGE, folder / "lcrbox", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(PACKAGE.parent / name, folder)
    return folder


SPEAK = """
import sys
from lcrbox.settings import SETTINGS
from lcrbox.show.language import _, espeak_voice, language_name, speaking
for code in SETTINGS["language"].options:
    with speaking(code):
        print(code, language_name(code), espeak_voice(code), _("Menu"), _("Resume"))
print(sys.modules["lcrbox"].__file__)
"""


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_speaks_each_language(source, copy, tmp_path, missing):
    pip, alone = [sys.executable, "-m", "pip"], ["--no-deps", "--no-index", "--no-build-isolation"]
    if source == "wheel":
        run(*pip, "wheel", *alone, "--no-cache-dir", "--wheel-dir", tmp_path, ".", folder=copy)
        (package,) = tmp_path.glob("*.whl")
    else:
        if not shutil.which("git"):
            missing("git")
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
        for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
            run(*git, *words, folder=copy)
        package = f"git+{copy.as_uri()}"
    site = tmp_path / "site"
    run(*pip, "install", *alone, "--no-cache-dir", "--target", site, package, folder=tmp_path)
    *lines, place = run(sys.executable, "-c", SPEAK, folder=site).splitlines()
    assert place.startswith(str(site))
    assert {"es Español es Menú Seguir", "fr Français fr-fr Menu Reprendre"} < set(lines)
    assert {file.name for file in (site / "lcrbox" / "languages").iterdir()} == {
        file.name for file in CATALOGUES.glob("*.po")
    }


def test_a_new_language_is_one_file(copy):
    (copy / "lcrbox" / "languages" / "af.po").write_text(
        'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'
        'msgid "Menu"\nmsgstr "Kieslys"\n'
    )
    lines = run(sys.executable, "-c", SPEAK, folder=copy).splitlines()
    assert lines[:2] == ["en English en Menu Resume", "af Afrikaans af Kieslys Resume"]


def test_english_loads_no_catalogue():
    play = """
import sys
from tests.table import Players
Players(players=3, stake=1).tap(3)
print(sorted({"babel"} & set(sys.modules)))
"""
    assert run(sys.executable, "-c", play, folder=PACKAGE.parent).strip() == "[]"
