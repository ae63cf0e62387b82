#!/usr/bin/env bash
# A django-qa question and answer site, on Python 2.7.
source "$(dirname "$0")/common.sh"
once from_conda python=2.7 pip
install_site() { env/bin/pip install -q django-qa==0.10.0 django==1.11.29 markdown==2.6.11; ln -sfn env venv; }
once install_site
once from_npm jquery@2.1.4 bootstrap@3.3.7
# Its pages take these libraries from a CDN, so the site hosts them itself.
self_host() {
  sed -i -E 's#//ajax.googleapis.com/ajax/libs/jquery/2.0.3#/static/jquery/dist#; s#(https:)?//maxcdn.bootstrapcdn.com/bootstrap/3.3.7#/static/bootstrap/dist#' \
    env/lib/python2.7/site-packages/qa/templates/qa/*.html
}
once self_host
cat > settings.py <<'PY'
SECRET_KEY = "benchmark"; ALLOWED_HOSTS = ["127.0.0.1"]; ROOT_URLCONF = "urls"; USE_TZ = True; STATIC_URL = "/static/"; STATICFILES_DIRS = ["node_modules"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "db.sqlite3"}}
INSTALLED_APPS = ["django.contrib." + app for app in "auth contenttypes sessions messages staticfiles".split()] + ["qa", "taggit", "hitcount", "django_markdown"]
MIDDLEWARE = ["django.contrib.sessions.middleware.SessionMiddleware", "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware", "django.contrib.messages.middleware.MessageMiddleware"]
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True, "OPTIONS": {"context_processors": [
    "django.template.context_processors.request", "django.contrib.auth.context_processors.auth"]}}]
QA_SETTINGS = {"qa_messages": True, "qa_description_optional": False, "count_hits": True, "reputation": {}}
PY
echo 'from qa.urls import urlpatterns' > urls.py
build() {
  rm -f db.sqlite3; manage migrate -v 0
  manage shell -c '
import io
from django.contrib.auth.models import User
from qa.models import Question
user = User.objects.create(username="barista")
for line in io.open("articles.txt", encoding="utf-8"):
    slug, title, body = line.strip().split("|")
    Question.objects.create(user=user, title=title, description=body).tags.add("guides")'
}
once build
serve_django
