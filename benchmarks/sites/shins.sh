#!/usr/bin/env bash
# Shins, the port of Slate to Node.js.
source "$(dirname "$0")/common.sh"
once from_npm shins@2.6.0
section() { printf '\n# %s\n\n%s\n' "$2" "$3" >> index.md; }
build() {
  printf -- '---\ntitle: Coffee handbook\nlanguage_tabs: [shell]\ntoc_footers: []\nincludes: []\nsearch: true\nhighlight_theme: darkula\n---\n' > index.md; each_article section
  mkdir -p site; cp -a node_modules/shins/{pub,source} site; cd node_modules/shins; node shins.js -o "$W/site/index.html" "$W/index.md"
}
once build
serve_folder site
