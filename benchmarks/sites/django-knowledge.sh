#!/usr/bin/env bash
# A django-knowledge help desk, on Python 2.7.
source "$(dirname "$0")/common.sh"
once from_conda python=2.7 pip
install_desk() { env/bin/pip install -q django-knowledge==0.2.0 django==1.5.12 markdown==2.6.11; }
once install_desk
cat > settings.py <<'PY'
SECRET_KEY = "benchmark"; ALLOWED_HOSTS = ["127.0.0.1"]; ROOT_URLCONF = "knowledge.urls"; STATIC_URL = "/static/"; SITE_ID = 1
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "db.sqlite3"}}
INSTALLED_APPS = ["django.contrib." + app for app in "auth contenttypes sessions sites staticfiles markup".split()] + ["knowledge"]
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
PY
export PYTHONPATH=$W DJANGO_SETTINGS_MODULE=settings
build() {
  rm -f db.sqlite3; env/bin/django-admin.py syncdb --noinput -v 0
  env/bin/python - <<'PY'
import io
from django.contrib.auth.models import User
from knowledge.models import Category, Question
guides, user = Category.objects.create(title="Guides", slug="guides"), User.objects.create(username="barista")
for line in io.open("articles.txt", encoding="utf-8"):
    slug, title, body = line.strip().split("|")
    Question.objects.create(user=user, title=title, body=body, status="public").categories.add(guides)
PY
}
once build
exec env/bin/django-admin.py runserver --noreload --insecure "127.0.0.1:$PORT"
