#!/usr/bin/env bash
# A Misago forum. PostgreSQL from Debian 12 (as root).
source "$(dirname "$0")/common.sh"
PYTHON=3.12
once from_debian postgresql-15
once from_pypi misago==0.39.6
start_postgres
export POSTGRES_HOST=$W/db POSTGRES_USER=postgres POSTGRES_DB=postgres
cat > settings.py <<'PY'
from devproject.settings import *
DEBUG = False; MEDIA_ROOT = "media"; CELERY_BROKER_URL = "memory://"; MIDDLEWARE = [name for name in MIDDLEWARE if "debug_toolbar" not in name]
PY
build() {
  manage migrate -v 0; manage shell -c '
from misago.categories.models import Category
from misago.threads import checksums, test
category = Category.objects.get(slug="first-category")
for line in open("articles.txt", encoding="utf-8"):
    _, title, body = line.strip().split("|")
    post = test.post_thread(category, title=title, poster="Barista").first_post
    post.original, post.parsed = body, f"<p>{body}</p>"; checksums.update_post_checksum(post); post.save()'
  manage rebuildpostssearch >/dev/null
}
once build
serve_django
