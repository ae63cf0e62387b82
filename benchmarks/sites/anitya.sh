#!/usr/bin/env bash
# Anitya, the release monitor, with the articles as projects.
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_pypi anitya==2.3.0
printf 'secret_key = "benchmark"\ndb_url = "%s"\nsqlalchemy_database_uri = "%s"\nauthlib_enabled_backends = []\n' "sqlite:///$W/db.sqlite3"{,} > anitya.toml
export ANITYA_WEB_CONFIG=$W/anitya.toml
# The rows go straight into the database, so nothing is sent to a message broker.
build() {
  rm -f db.sqlite3; venv/bin/python - <<'PY'
from anitya.app import create
from anitya.db import Project, db
with create().app_context():
    Project.metadata.create_all(db.session.get_bind())
    for line in open("articles.txt", encoding="utf-8"):
        slug, title, body = line.strip().split("|")
        db.session.add(Project(name=title, homepage=f"https://example.org/{slug}", backend="custom"))
    db.session.commit()
PY
}
once build
exec venv/bin/flask --app anitya.app:create run --host 127.0.0.1 --port "$PORT"
