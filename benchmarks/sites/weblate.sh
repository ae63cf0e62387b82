#!/usr/bin/env bash
# Weblate, with the articles as projects and as strings to translate. PostgreSQL from Debian 12 (as root).
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_debian postgresql-15 gettext
# Borg has to be compiled, and only backups use it.
echo borgbackup > excluded.txt
once from_pypi weblate==2026.10.1 'psycopg[binary]==3.*' --excludes excluded.txt
start_postgres
cat > settings.py <<PY
from weblate.settings_example import *
SECRET_KEY = "benchmark"; DEBUG = False; SITE_DOMAIN = "127.0.0.1:$PORT"; SITE_URL = f"http://{SITE_DOMAIN}"
DATA_DIR = "$W/data"; CACHE_DIR = f"{DATA_DIR}/cache"; MEDIA_ROOT = f"{DATA_DIR}/media"; STATIC_ROOT = f"{CACHE_DIR}/static"
DATABASES["default"].update(HOST="$W/db", NAME="postgres", USER="postgres")
CACHES = {name: {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"} for name in CACHES}
CELERY_TASK_ALWAYS_EAGER = True; CELERY_BROKER_URL = "memory://"; CELERY_RESULT_BACKEND = None
ENABLE_AVATARS = WEBSITE_ALERTS_ENABLED = False; EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"; LOGGING = {"version": 1}
PY
migrate() { manage migrate -v 0 --skip-checks; manage collectstatic --noinput -v 0; }
once migrate
build() {
  manage shell -v 0 -c '
import json
from weblate.trans.models import Component, Project
from weblate.vcs.git import LocalRepository
strings = {slug: f"{title}: {body}" for slug, title, body in (line.strip().split("|") for line in open("articles.txt", encoding="utf-8"))}
for slug, text in strings.items(): Project.objects.create(name=text.split(":")[0], slug=slug, web="https://coffee.example/")
project = Project.objects.create(name="Coffee handbook", slug="handbook", web="https://coffee.example/")
LocalRepository.from_files(f"{project.full_path}/guides", {"en.json": json.dumps(strings).encode()})
Component.objects.create(project=project, name="Guides", slug="guides", vcs="local", repo="local:", branch="main", file_format="json",
    filemask="*.json", template="en.json", manage_units=True)'
}
once build
exec venv/bin/python -m django runserver --settings settings --noreload --skip-checks --insecure "127.0.0.1:$PORT"
