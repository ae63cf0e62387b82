#!/usr/bin/env bash
# documentation.js, with a function for each article.
source "$(dirname "$0")/common.sh"
once from_npm documentation@14.0.3
entry() { printf '/** %s\n *\n * %s */\nexport function %s() {}\n' "$2" "$3" "$(sed -E 's/é/e/g; s/è/e/g; s/[^A-Za-z0-9]+(.)/\U\1/g; s/^./\l&/' <<< "$2")"; }
build() { each_article entry > handbook.js; node_modules/.bin/documentation build handbook.js -f html -o public --project-name 'Coffee handbook' --project-version 1.0; }
once build
serve_folder public
