#!/usr/bin/env bash
# uMap, with a map for each article. PostgreSQL and PostGIS from Debian 12 (as root).
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_debian postgresql-15 postgresql-15-postgis-3
once from_pypi umap-project==3.8.1
start_postgres
cat > local.py <<PY
SECRET_KEY = "benchmark"; ALLOWED_HOSTS = ["127.0.0.1"]; SITE_URL = "http://127.0.0.1:$PORT"; STATIC_ROOT = "$W/static"; MEDIA_ROOT = "$W/media"
DATABASES = {"default": {"ENGINE": "django.contrib.gis.db.backends.postgis", "HOST": "$W/db", "USER": "postgres", "NAME": "postgres"}}
AJAX_PROXY_CACHE_DIR = "$W/cache"; EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"; REALTIME_ENABLED = False; REDIS_URL = ""
STORAGES = {"default": {"BACKEND": "django.core.files.storage.FileSystemStorage"}, "data": {"BACKEND": "umap.storage.fs.FSDataStorage"},
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
PY
export UMAP_SETTINGS=$W/local.py; mkdir -p cache
build() {
  venv/bin/umap migrate -v 0; venv/bin/umap shell -c '
from umap.models import Map
for line in open("articles.txt", encoding="utf-8"):
    slug, title, body = line.strip().split("|")
    Map.objects.create(name=title, slug=slug, center="POINT(2 48)", share_status=Map.PUBLIC, settings={"properties": {"name": title, "description": body}})'
}
once build
exec venv/bin/umap runserver --noreload --insecure "127.0.0.1:$PORT"
