#!/usr/bin/env bash
# A Robot Framework keyword library, documented by Libdoc, whose search greys out what does not match.
source "$(dirname "$0")/common.sh"
once from_pypi robotframework==7.5
keyword() { printf '%s\n    [Documentation]    %s\n    No Operation\n' "$2" "$3"; }
build() { { echo '*** Keywords ***'; each_article keyword; } > coffee.resource; venv/bin/libdoc coffee.resource site/index.html; }
once build
serve_folder site
