#!/usr/bin/env bash
# FORD, with a Fortran module for each article.
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_pypi ford==7.0.13
once from_npm lunr@2.3.9 bootstrap@5.3.3
module() { printf 'module %s\n  !! %s\n  !!\n  !! %s\nend module\n' "${1/-/_}" "$2" "$3" > "src/$1.f90"; }
build() {
  mkdir -p src; each_article module
  printf -- '---\nproject: Coffee handbook\npreprocess: false\nsearch: true\n---\n\nGuides to brewing.\n' > handbook.md; venv/bin/ford handbook.md
  # Its pages take these libraries from a CDN, so the site hosts them itself.
  for file in lunr/lunr.js bootstrap/dist/{js/bootstrap.bundle.min.js,css/bootstrap.min.css}; do
    cp "node_modules/$file" doc; find doc -name '*.html' -exec sed -i -E "s#https://[^\"]*/${file##*/}#/${file##*/}#" {} +
  done
}
once build
serve_folder doc
