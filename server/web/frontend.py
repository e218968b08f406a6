"""Where the templates, static files and catalogues are, and which of them need which."""

import hashlib
import json
import posixpath
import re
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path

from django.utils.translation import to_language

_PACKAGE = Path(__file__).resolve().parent.parent
#: Inside the package when installed from a wheel, beside it in a checkout.
FRONTEND_DIR = next(
    folder for folder in (_PACKAGE / "frontend", _PACKAGE.parent / "frontend") if folder.is_dir()
)
#: Every page runs it.
SITE_SCRIPT = "ui/site.js"
_IMPORT = re.compile(r'^import\s[^"]*"(\.[^"]+)"', re.MULTILINE)
_ANY_IMPORT = re.compile(r'(?:^import\s[^"]*|await import\()"(\.[^"]+)"', re.MULTILINE)
_WORDING = re.compile(r'gettext\(\s*("(?:[^"\\]|\\.)*")(?:,\s*("(?:[^"\\]|\\.)*"))?')


def _catalogues(folders: Sequence[Path], domain: str) -> list[Path]:
    return sorted(file for folder in folders for file in folder.glob(f"*/LC_MESSAGES/{domain}.mo"))


def languages_in(folders: Sequence[Path]) -> list[str]:
    """English, and then the code of each language that has a compiled catalogue."""
    found = {to_language(file.parts[-3]) for file in _catalogues(folders, "django")}
    return ["en", *sorted(found - {"en"})]


def static_version(locale_folders: Sequence[Path]) -> str:
    """Changes whenever a static file does, so that browsers may keep each version for ever."""
    digest = hashlib.sha256(f"{version('django')} {version('drf-spectacular-sidecar')}".encode())
    files = sorted((FRONTEND_DIR / "static").rglob("*")) + _catalogues(locale_folders, "djangojs")
    for file in files:
        if file.is_file():
            digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:10]


@cache
def imports(entry: str) -> list[str]:
    """Every module that `entry` needs before it can run, nearest first."""
    return _reached(entry, _IMPORT)[1:]


@cache
def messages(entry: str) -> set[str]:
    """The texts and contexts that `entry` can ask to have translated, through any module."""
    calls = (
        call for name in _reached(entry, _ANY_IMPORT) for call in _WORDING.findall(_read(name))
    )
    return {json.loads(literal) for call in calls for literal in call if literal}


def _reached(entry: str, statement: re.Pattern[str]) -> list[str]:
    found = [entry]
    for name in found:
        for relative in statement.findall(_read(name)):
            needed = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if needed not in found:
                found.append(needed)
    return found


def _read(module: str) -> str:
    return (FRONTEND_DIR / "static" / module).read_text(encoding="utf-8")
