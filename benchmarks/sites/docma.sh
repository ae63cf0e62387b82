#!/usr/bin/env bash
# Docma, with a function for each article.
source "$(dirname "$0")/common.sh"
once from_npm docma@3.2.2 jquery@3.3.1
entry() { printf '/** %s. %s */\nfunction %s() {}\n' "$2" "$3" "$(sed -E 's/é|è/e/g; s/[^A-Za-z0-9]+(.)/\U\1/g; s/^./\l&/' <<< "$2")"; }
build() {
  each_article entry > handbook.js
  echo '{"src": ["handbook.js"], "dest": "public", "app": {"title": "Coffee handbook"}, "template": {"options": {"title": "Coffee handbook"}}}' > docma.json
  # Its JSDoc calls functions that Node.js has since removed.
  echo 'const util = require("util"); util.isRegExp = util.types.isRegExp; util.isDate = util.types.isDate; util.isError = (e) => e instanceof Error;' > util.cjs
  NODE_OPTIONS="-r $W/util.cjs" node_modules/.bin/docma
  # Its page takes jQuery from a CDN, so the site hosts that itself.
  cp node_modules/jquery/dist/jquery.min.js public; sed -i -E "s,(https?:)?//code.jquery.com/jquery-3.3.1,/jquery," public/index.html
}
once build
serve_folder public
