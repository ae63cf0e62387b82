#!/usr/bin/env bash
# Indico, with the articles as events. PostgreSQL from Debian 12 (as root), and Python and Redis from conda-forge.
source "$(dirname "$0")/common.sh"
once from_debian postgresql-15 libpq-dev
once from_conda python=3.12.11 'redis-server=8.*'
PYTHON=$W/env/bin/python
once from_pypi indico==3.3.14
start_postgres
setpriv --pdeathsig TERM env/bin/redis-server --port 0 --unixsocket "$W/redis.sock" --save '' >redis.log &
export INDICO_CONFIG=$W/indico.conf; mkdir -p cache tmp log archive
cat > indico.conf <<PY
SQLALCHEMY_DATABASE_URI = "postgresql://postgres@/postgres?host=$W/db"; SECRET_KEY = b"benchmark" * 4; BASE_URL = "http://127.0.0.1:$PORT"
REDIS_CACHE_URL = "unix://$W/redis.sock"; CELERY_BROKER = "redis+socket://$W/redis.sock"; DEFAULT_TIMEZONE = "UTC"; DEFAULT_LOCALE = "en_GB"
CACHE_DIR = "$W/cache"; TEMP_DIR = "$W/tmp"; LOG_DIR = "$W/log"; STORAGE_BACKENDS = {"default": "fs:$W/archive"}
NO_REPLY_EMAIL = SUPPORT_EMAIL = "barista@example.invalid"; COMMUNITY_HUB_URL = ""; SYSTEM_NOTICES_URL = None
PY
build() {
  cp venv/lib/*/site-packages/indico/logging.yaml.sample logging.yaml
  psql -q -h "$W/db" -U postgres -c 'create extension if not exists unaccent; create extension if not exists pg_trgm'
  venv/bin/indico db prepare; venv/bin/python - <<'PY'
from datetime import UTC, datetime, timedelta
from indico.web.flask.app import make_app
with make_app().test_request_context():
    from indico.core.db import db
    from indico.modules.categories import Category
    from indico.modules.events.models.events import Event, EventType
    from indico.modules.users import User
    user = User(first_name="Bea", last_name="Barista", email="barista@example.invalid", is_admin=True); root = Category.get_root()
    for n, line in enumerate(open("articles.txt", encoding="utf-8")):
        _, title, body = line.strip().split("|"); start = datetime(2025, 5, 1, 9, tzinfo=UTC) + timedelta(days=n)
        db.session.add(Event(category=root, creator=user, type_=EventType.meeting, title=title, description=body, timezone="UTC",
            start_dt=start, end_dt=start + timedelta(hours=1)))
    db.session.commit()
PY
}
once build
exec venv/bin/flask --app 'indico.web.flask.app:make_app()' run --host 127.0.0.1 --port "$PORT"
