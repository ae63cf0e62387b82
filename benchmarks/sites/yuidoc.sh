#!/usr/bin/env bash
# YUIDoc, with a class for each article.
source "$(dirname "$0")/common.sh"
once from_npm yuidocjs@0.10.2 yui@3.18.1
entry() { printf '/**\n * %s\n * @class %s\n * @module handbook\n */\n' "$3" "$(sed -E 's/é|è/e/g; s/[^A-Za-z0-9]+(.)/\U\1/g' <<< "$2")"; }
build() {
  mkdir -p src; each_article entry > src/handbook.js; node_modules/.bin/yuidoc -q -o public src
  # Its pages take YUI from a CDN, so the site hosts that itself.
  cp -r node_modules/yui public; find public -name '*.html' -exec sed -i -E 's#http://yui.yahooapis.com/(combo\?)?3.9.1/build#/yui#' {} +
}
once build
serve_folder public
