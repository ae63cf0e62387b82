#!/usr/bin/env bash
# Hugo with the Docsy theme and its offline search.
source "$(dirname "$0")/common.sh"
once from_conda hugo=0.162.1
once from_npm @docsy/theme@0.17.0 sass-embedded@1.97.3 lunr@2.3.9 jquery@3.7.1
page() { printf -- '---\ntitle: "%s"\n---\n%s\n' "$2" "$3" > "content/docs/$1.md"; }
build() {
  mkdir -p content/docs static/lib assets/scss; each_article page; page _index Guides 'Guides for the home barista.'
  printf -- '---\ntitle: Coffee handbook\n---\n[Read the guides](/docs/)\n' > content/_index.md
  printf 'title: Coffee handbook\nbaseURL: /\nthemesDir: node_modules\ntheme: "@docsy/theme"\nparams: {offlineSearch: true}\nsecurity: {http: {urls: [none]}}\n' > hugo.yaml
  # Its pages take these libraries from a CDN, so the site hosts them itself.
  cp node_modules/jquery/dist/jquery.min.js node_modules/lunr/lunr.min.js static/lib
  sed -i -E 's#https://code.jquery.com/jquery-3.7.1#/lib/jquery#; s#https://unpkg.com/lunr@2.3.9#/lib#' node_modules/@docsy/theme/layouts/_partials/head.html
  PATH=$W/node_modules/.bin:$PATH env/bin/hugo
}
once build
serve_folder public
