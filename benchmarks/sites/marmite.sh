#!/usr/bin/env bash
# A Marmite blog.
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_pypi marmite==0.4.2
post() { printf -- '---\ntitle: "%s"\ndate: 2024-03-01\n---\n%s\n' "$2" "$3" > "blog/content/$1.md"; }
build() {
  mkdir -p blog/content public/static; each_article post
  printf 'name: Coffee blog\nenable_search: true\n' > blog/marmite.yaml; venv/bin/marmite blog public
}
once build
serve_folder public
