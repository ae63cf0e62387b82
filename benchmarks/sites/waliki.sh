#!/usr/bin/env bash
# Waliki, with its search plugin.
source "$(dirname "$0")/common.sh"
PYTHON=3.8
once from_pypi waliki==0.8.1 django==1.11.29 django-haystack==2.8.1 whoosh==2.7.4 markups==2.0.1 markdown==2.6.11 docutils==0.16 'setuptools<70'
cat > settings.py <<'PY'
import os
SECRET_KEY = "benchmark"; ALLOWED_HOSTS = ["127.0.0.1"]; ROOT_URLCONF = "urls"; USE_TZ = True; STATIC_URL = "/static/"; SITE_ID = 1
WALIKI_ANONYMOUS_USER_PERMISSIONS = ["view_page"]; WALIKI_DATA_DIR = os.path.abspath("pages"); WALIKI_DEFAULT_MARKUP = "Markdown"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "db.sqlite3"}}
HAYSTACK_CONNECTIONS = {"default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": "index"}}
INSTALLED_APPS = [*(f"django.contrib.{app}" for app in "auth contenttypes sessions sites messages staticfiles".split()), "haystack", "waliki", "waliki.search"]
MIDDLEWARE = ["django.contrib.sessions.middleware.SessionMiddleware", "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware", "django.contrib.auth.middleware.AuthenticationMiddleware", "django.contrib.messages.middleware.MessageMiddleware"]
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": ["templates"], "APP_DIRS": True, "OPTIONS": {"context_processors": [
    "django.template.context_processors.request", "django.contrib.auth.context_processors.auth"]}}]
PY
echo 'from django.conf.urls import include, url; urlpatterns = [url("", include("waliki.urls"))]' > urls.py
# The package leaves out the template that says what to index.
mkdir -p templates/search/indexes/waliki; echo '{{ object.title }} {{ object.raw }}' > templates/search/indexes/waliki/page_text.txt
build() {
  rm -f db.sqlite3; manage migrate -v 0; manage shell -c '
from waliki.models import Page
for line in ["home|Coffee handbook|Notes from the bar.", *open("articles.txt", encoding="utf-8")]:
    slug, title, body = line.strip().split("|")
    Page.objects.create(slug=slug, title=title).raw = body'
  manage rebuild_index --noinput
}
once build
serve_django
