#!/usr/bin/env bash
# An Otter Wiki.
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_pypi otterwiki==2.26.1
build() {
  rm -rf pages; git init -q -b main pages; each_article markdown_page pages
  markdown_page pages home 'Coffee handbook' 'Guides for the home barista. Start with [a long coffee](/cafe).'
  git -C pages add .; git -C pages -c user.name=barista -c user.email=barista@example.test commit -q -m 'Add the articles'
}
once build
cat > settings.cfg <<PY
REPOSITORY = "$W/pages"; SQLALCHEMY_DATABASE_URI = "sqlite:///$W/db.sqlite"; SITE_NAME = "Coffee handbook"
SECRET_KEY = "only for the benchmark"
PY
# Its Git library hangs for good when two threads use it at once.
OTTERWIKI_SETTINGS=$W/settings.cfg exec venv/bin/flask --app otterwiki.server run --without-threads --host 127.0.0.1 --port "$PORT"
