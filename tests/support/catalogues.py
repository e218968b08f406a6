"""The catalogues as files, and a pseudo-language that shows which text is not marked."""

import gettext
import re

import polib

from server.web.frontend import FRONTEND_DIR

LOCALE = FRONTEND_DIR / "locale"
DOMAINS = ("django", "djangojs")
PLACE = re.compile(r"%\((\w+)\)s")
TAG = re.compile(r"<[^<>]+>")

#: It passes for Greek, so that the dates and lists that `Intl` words have no Latin letter either.
PSEUDO = "el"
_LATIN = "abcdefghijklmnopqrstuvwxyz"
_GREEK = "αβψδεφγηιξκλμνοπϙρστθωϝχυζ"
_TO_GREEK = str.maketrans(_LATIN + _LATIN.upper(), _GREEK + _GREEK.upper())
_KEPT = re.compile(r"(%\(\w+\)s|<[^<>]+>|&\w+;)")


def template(domain, folder=LOCALE):
    return polib.pofile(str(folder / f"{domain}.pot"))


def keys(catalogue):
    return {(entry.msgctxt or "", entry.msgid, entry.msgid_plural) for entry in catalogue}


def translated(language, text, domain="djangojs"):
    """From a catalogue that we ship. It fails for a text that the language leaves as it is."""
    found = gettext.translation(domain, LOCALE, [language]).gettext(text)
    assert found != text
    return found


def pseudo(text):
    """In Greek letters, but for its places and its markup."""
    pieces = _KEPT.split(text)
    return "".join(each if n % 2 else each.translate(_TO_GREEK) for n, each in enumerate(pieces))


def install_pseudo(data_dir):
    """As an operator adds a language: two compiled catalogues in the data folder."""
    folder = data_dir / "locale" / PSEUDO / "LC_MESSAGES"
    folder.mkdir(parents=True)
    for domain in DOMAINS:
        catalogue = template(domain)
        catalogue.metadata = {
            "Content-Type": "text/plain; charset=UTF-8",
            "Plural-Forms": "nplurals=2; plural=(n != 1);",
        }
        for entry in catalogue:
            if entry.msgid_plural:
                entry.msgstr_plural = {0: pseudo(entry.msgid), 1: pseudo(entry.msgid_plural)}
            else:
                entry.msgstr = pseudo(entry.msgid)
        catalogue.save_as_mofile(str(folder / f"{domain}.mo"))
