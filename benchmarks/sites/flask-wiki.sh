#!/usr/bin/env bash
# Flask-Wiki, a file-based wiki.
source "$(dirname "$0")/common.sh"
PYTHON=3.14
once from_pypi flask-wiki==4.1.0
cat > app.py <<'PY'
from flask import Flask, redirect
from flask_babel import Babel
from flask_bootstrap import Bootstrap4
from flask_wiki import Wiki
app = Flask(__name__)
app.config.update(SECRET_KEY="benchmark", BOOTSTRAP_SERVE_LOCAL=True)
Bootstrap4(app); Babel(app); Wiki(app)
app.add_url_rule("/", "start", lambda: redirect("/help/"))
app.add_url_rule("/language/<ln>", "change_language", lambda ln: redirect("/help/"))
PY
page() { printf 'title: %s\ntags: guides\n\n%s\n' "$2" "$3" > "data/${1}_en.md"; }
build() {
  mkdir -p data/files index; each_article page; page home 'Coffee handbook' 'Guides for the home barista.'
  venv/bin/flask flask_wiki init-index; venv/bin/flask flask_wiki index
}
once build
exec venv/bin/flask run --host 127.0.0.1 --port "$PORT"
