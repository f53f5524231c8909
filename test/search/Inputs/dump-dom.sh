#!/bin/sh
# Usage: dump-dom.sh PAGE PROFILE
# Prints the document that Chromium builds from the file PAGE.
set -eu
page=$1
profile=$2
set --
# Chromium refuses to start as root with its own sandbox on.
if [ "$(id -u)" = 0 ]; then set -- --no-sandbox; fi
HOME=$profile exec chromium "$@" --headless --disable-gpu --disable-quic \
  --no-first-run --disable-background-networking --disable-component-update \
  --disable-sync --user-data-dir="$profile" --dump-dom "$page"
