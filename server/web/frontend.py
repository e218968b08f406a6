"""Where the templates and static files are."""

import hashlib
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
#: Inside the package when installed from a wheel, beside it in a checkout.
FRONTEND_DIR = next(
    folder for folder in (_PACKAGE / "frontend", _PACKAGE.parent / "frontend") if folder.is_dir()
)


def static_version() -> str:
    """Changes whenever a static file does, so that browsers may keep each version for ever."""
    digest = hashlib.sha256(f"{version('django')} {version('drf-spectacular-sidecar')}".encode())
    for file in sorted((FRONTEND_DIR / "static").rglob("*")):
        if file.is_file():
            digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:10]
