#!/usr/bin/env bash
# Installs whichever of the tests' programs is missing: Chromium and Firefox for the viewer, Redis for the queue, and
# pgrep and ps to watch the workers. Run it after `npm ci`.
set -euo pipefail
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }
is_ubuntu() { grep -qsE '^ID(_LIKE)?=.*ubuntu' /etc/os-release; }

# These are the places that browser.ts looks in. Ubuntu's own Chromium is a snap, which cannot open the tests' files in /tmp.
has_browser() {
  [ -n "${CHROMIUM:-}" ] || has google-chrome || has google-chrome-stable ||
    { ! is_ubuntu && { has chromium || has chromium-browser; }; } ||
    [ -e "$(node -p 'require("playwright-core").chromium.executablePath()')" ]
}

packages=()
has redis-server || packages+=(redis-server)
{ has pgrep && has ps; } || packages+=(procps)
if ! has_browser; then
  if is_ubuntu; then npx playwright-core install --with-deps --no-shell chromium; else packages+=(chromium); fi
fi
if [ -z "${FIREFOX:-}" ] && ! has firefox-esr; then
  if has apt-get && ! is_ubuntu; then
    packages+=(firefox-esr)
  else
    echo "The test in Firefox will be skipped. To run it, set FIREFOX to the path of a Firefox that is not a snap." >&2
  fi
fi
[ ${#packages[@]} -gt 0 ] || exit 0

if ! has apt-get; then
  echo "The tests need what Debian calls: ${packages[*]}. Install that with your package manager, then run this again." >&2
  echo "On macOS: brew install redis, and set CHROMIUM to the path of Chrome's or Chromium's executable." >&2
  exit 1
fi
echo "Installing for the tests: ${packages[*]}"
as_root apt-get update -qq
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${packages[@]}"
