#!/usr/bin/env bash
# Natural Docs from Debian 12 (as root), with a function for each article. Its search matches the start of a name.
source "$(dirname "$0")/common.sh"
once from_debian 'naturaldocs=1.51-*'
topic() { printf '/*\n  Function: %s\n\n  %s\n*/\n\n' "$2" "$3"; }
build() { mkdir -p src project site; each_article topic > src/coffee.c; naturaldocs -q -i src -p project -o HTML site; }
once build
serve_folder site
