#!/usr/bin/env bash
# A StrictDoc requirements document, exported as a static site.
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_pypi strictdoc==0.30.4
requirement() { printf '\n[REQUIREMENT]\nUID: %s\nTITLE: %s\nSTATEMENT: %s\n' "$@"; }
build() { mkdir -p docs; { printf '[DOCUMENT]\nTITLE: Coffee handbook\n'; each_article requirement; } > docs/handbook.sdoc; venv/bin/strictdoc export docs --output-dir out; }
once build
serve_folder out/html
