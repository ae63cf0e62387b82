#!/usr/bin/env bash
# ESDoc, with a function for each article.
source "$(dirname "$0")/common.sh"
once from_npm esdoc@1.1.0 esdoc-standard-plugin@1.0.0
function_for() { printf '/**\n * %s. %s\n */\nexport function %s() {}\n' "$2" "$3" "${1/-/}" >> src/handbook.js; }
build() {
  rm -rf src; mkdir src; each_article function_for; markdown_page . README 'Coffee handbook' 'Notes from the bar.'
  echo '{"source": "./src", "destination": "./site", "plugins": [{"name": "esdoc-standard-plugin"}]}' > .esdoc.json
  node_modules/.bin/esdoc >/dev/null
}
once build
serve_folder site
