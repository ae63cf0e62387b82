#!/usr/bin/env bash
# MkDocs with the shadcn theme.
source "$(dirname "$0")/common.sh"
once from_pypi mkdocs==1.6.1 mkdocs-shadcn==0.12.2 gitpython==3.1.45
build() {
  each_article markdown_page docs/guide; markdown_page docs index 'Coffee handbook' 'Notes from the bar.'
  printf 'site_name: Coffee handbook\nsite_url: http://127.0.0.1:%s/\ntheme: {name: shadcn}\n' "$PORT" > mkdocs.yml
  git init -q; git add docs; git -c user.name=Barista -c user.email=barista@example.org commit -q --allow-empty -m Articles
  venv/bin/mkdocs build -q
}
once build
serve_folder site
