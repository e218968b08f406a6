"""Every catalogue is whole, current and safe to fill in. `make words` brings them up to date."""

import gettext
import re
import shutil
from collections import Counter

import polib
import pytest
from django.core.management import call_command

from server.web.frontend import FRONTEND_DIR, messages
from tests.browser.programs import program
from tests.support.catalogues import DOMAINS, LOCALE, PLACE, TAG, keys, template

SHIPPED = sorted(folder.name for folder in LOCALE.iterdir() if folder.is_dir())
each_catalogue = pytest.mark.parametrize(
    ("language", "domain"), [(language, domain) for language in SHIPPED for domain in DOMAINS]
)


def path_of(language, domain, ending):
    return str(LOCALE / language / "LC_MESSAGES" / f"{domain}.{ending}")


def faults_in(entry, form_of):
    """A form may spell its count out only if it is for that one number."""
    source, uses = entry.msgid_plural or entry.msgid, Counter(map(form_of, range(200)))
    forms = entry.msgstr_plural if entry.msgid_plural else {0: entry.msgstr}
    if entry.fuzzy or not all(forms.values()) or (entry.msgid_plural and set(uses) - set(forms)):
        yield "untranslated"
    for form, text in forms.items():
        spelt_out = {"count"} if entry.msgid_plural and uses[form] <= 1 else set()
        given, needed = set(PLACE.findall(text)), set(PLACE.findall(source))
        if not needed - spelt_out <= given <= needed:
            yield "places"
        if sorted(TAG.findall(text)) != sorted(TAG.findall(source)):
            yield "markup"
        bare, bare_source = (PLACE.sub("", TAG.sub("", each)) for each in (text, source))
        if any(sign in bare and sign not in bare_source for sign in '"<>%'):
            yield "a sign that would break an attribute or a place"


def test_the_promised_languages_are_there_each_with_its_glossary():
    assert {"ar", "de", "es", "fr", "ru", "zh_Hans"} <= set(SHIPPED)
    for language in SHIPPED:
        assert (LOCALE / language / "glossary.md").read_text().count("\n|") > 10


@pytest.mark.parametrize("domain", DOMAINS)
def test_the_template_has_what_the_source_says(domain, tmp_path, settings, monkeypatch):
    program("xgettext")
    for folder in ("server", "spider", "frontend/static", "frontend/templates"):
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(FRONTEND_DIR.parent / folder, tmp_path / folder, ignore=ignored)
    settings.LOCALE_PATHS = [tmp_path / "made"]
    monkeypatch.chdir(tmp_path)
    call_command("makemessages", "--locale", "de", "--domain", domain, verbosity=0)
    assert keys(template(domain, tmp_path / "made")) == keys(template(domain))


def test_the_server_and_xgettext_find_the_same_texts_in_the_scripts():
    static = FRONTEND_DIR / "static"
    scripts = [file for file in static.glob("*/*.js") if file.name != "words.js"]
    served = set().union(*(messages(file.relative_to(static).as_posix()) for file in scripts))
    extracted = keys(template("djangojs"))
    assert served == {part for key in extracted for part in key if part}
    for file in scripts:
        assert not re.search(r'gettext\(\s*[^"\s]', file.read_text()), file


@each_catalogue
def test_every_text_is_translated_with_its_places(language, domain):
    catalogue = polib.pofile(path_of(language, domain, "po"))
    assert keys(catalogue) == keys(template(domain))
    form_of = gettext.c2py(re.search("plural=([^;]+)", catalogue.metadata["Plural-Forms"])[1])
    assert [(fault, each.msgid) for each in catalogue for fault in faults_in(each, form_of)] == []


@each_catalogue
def test_the_compiled_catalogue_is_current(language, domain):
    def texts(catalogue):
        return {(e.msgctxt, e.msgid): e.msgstr or dict(e.msgstr_plural) for e in catalogue}

    written = polib.pofile(path_of(language, domain, "po"))
    assert texts(polib.mofile(path_of(language, domain, "mo"))) == texts(written)


@pytest.mark.parametrize(
    ("forms", "fault"),
    [
        (["%(count)s Zug", ""], "untranslated"),
        (["%(count)s Zug"], "untranslated"),
        (["%(count)s Zug", "Züge"], "places"),
        (["%(count)s Zug", "%(anzahl)s Züge"], "places"),
        (["%(count)s Zug", "<b>%(count)s Züge"], "markup"),
        (["ein Zug", '%(count)s "Züge"'], "a sign that would break an attribute or a place"),
    ],
)
def test_a_planted_fault_is_found(forms, fault):
    entry = polib.POEntry(
        msgid="%(count)s move", msgid_plural="%(count)s moves", msgstr_plural=dict(enumerate(forms))
    )
    assert next(faults_in(entry, lambda count: int(count != 1))) == fault
