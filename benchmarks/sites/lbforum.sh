#!/usr/bin/env bash
# An LBForum forum, on Python 2.7.
source "$(dirname "$0")/common.sh"
once from_conda python=2.7 pip
install_forum() { env/bin/pip install -q lbforum==2.0.1 postmarkup==1.2.2 markdown==2.6.11 pygments==2.5.2; ln -sfn env venv; }
once install_forum
cat > settings.py <<'PY'
SECRET_KEY = "benchmark"; ALLOWED_HOSTS = ["127.0.0.1"]; ROOT_URLCONF = "urls"; STATIC_URL = "/static/"; MEDIA_URL = "/media/"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "db.sqlite3"}}
INSTALLED_APPS = ["django.contrib." + app for app in "auth contenttypes sessions messages staticfiles humanize".split()] + [
    "el_pagination", "easy_thumbnails", "constance", "constance.backends.database", "lbforum", "lbattachment", "lbutils"]
MIDDLEWARE = ["django.contrib.sessions.middleware.SessionMiddleware", "django.middleware.common.CommonMiddleware", "django.contrib.auth.middleware.AuthenticationMiddleware"]
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True, "OPTIONS": {"context_processors": [
    "django.template.context_processors.request", "django.contrib.auth.context_processors.auth"]}}]
CONSTANCE_BACKEND = "constance.backends.database.DatabaseBackend"; CONSTANCE_CONFIG = {"forbidden_words": ("", "")}
LBFORUM_TITLE = "Coffee forum"; LBFORUM_SUB_TITLE = "Notes from the bar"; SIGNUP_URL = "/accounts/signup/"
PY
cat > urls.py <<'PY'
from django.conf.urls import include, url
urlpatterns = [url("^", include("lbforum.urls")), url("^attachments/", include("lbattachment.urls"))]
PY
build() {
  rm -f db.sqlite3; manage migrate -v 0
  manage shell -c '
import io
from django.contrib.auth.models import User
from lbforum.models import Category, Forum, Post, Topic
forum, user = Forum.objects.create(name="Guides", slug="guides", category=Category.objects.create(name="Coffee")), User.objects.create(username="barista")
for line in io.open("articles.txt", encoding="utf-8"):
    slug, title, body = line.strip().split("|")
    topic = Topic.objects.create(forum=forum, posted_by=user, subject=title)
    topic.post = Post.objects.create(topic=topic, posted_by=user, poster_ip="127.0.0.1", topic_post=True, message=body); topic.save()'
}
once build
serve_django
