# Sourced by the checks of an install. It leaves them in a folder that is removed when they end.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
tools=$checkout/.venv/bin
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Tries what is installed in ./venv.
try_install() {
  "$tools/python" "$checkout/.ci/try_install.py" venv
  echo "Installed $1: both commands work, embedded and with PostgreSQL and Redis."
}
