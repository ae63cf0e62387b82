#!/usr/bin/env bash
# A Pinax blog with the Pinax templates.
source "$(dirname "$0")/common.sh"
PYTHON=3.9
once from_pypi pinax-blog==8.0.1 pinax-templates==3.0.1 django==3.2.25 django-bootstrap-form==3.4 'setuptools<80'
once from_npm bootstrap@4.6.2
cat > settings.py <<'PY'
SECRET_KEY = "benchmark"; ALLOWED_HOSTS = ["127.0.0.1"]; ROOT_URLCONF = "urls"; USE_TZ = True; SITE_ID = 1; STATIC_URL = "/static/"; STATICFILES_DIRS = ["node_modules"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "db.sqlite3"}}
INSTALLED_APPS = [*(f"django.contrib.{app}" for app in "auth contenttypes sessions sites messages staticfiles".split()), "pinax.templates", "bootstrapform", "pinax.blog", "pinax.images"]
MIDDLEWARE = ["django.contrib.sessions.middleware.SessionMiddleware", "django.middleware.common.CommonMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware", "django.contrib.messages.middleware.MessageMiddleware"]
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True, "DIRS": ["templates"], "OPTIONS": {"context_processors": [
    "django.template.context_processors.request", "django.contrib.auth.context_processors.auth"]}}]
PY
cat > urls.py <<'PY'
from django.urls import include, path
from django.views.generic import RedirectView
urlpatterns = [path("", RedirectView.as_view(url="/blog/"), name="home"), path("blog/", include("pinax.blog.urls", namespace="pinax_blog"))]
PY
build() {
  mkdir -p templates; : > templates/_account_bar.html
  echo '{% extends "base.html" %}{% block styles %}<link rel="stylesheet" href="/static/bootstrap/dist/css/bootstrap.min.css">{% endblock %}' > templates/site_base.html
  # Its pages take icons and a picture from other hosts.
  sed -i '/use.fontawesome.com\|robohash.org/d' venv/lib/python3.9/site-packages/pinax/templates/templates/{base,pinax/blog/blog_base}.html
  rm -f db.sqlite3; manage migrate -v 0
  manage shell -c '
from django.contrib.auth.models import User
from django.utils.timezone import now
from pinax.blog.models import Blog, Post, Section
user, section = User.objects.create(username="barista"), Section.objects.create(name="Guides", slug="guides")
for line in open("articles.txt", encoding="utf-8"):
    slug, title, body = line.strip().split("|")
    Post.objects.create(blog=Blog.objects.first(), section=section, author=user, slug=slug, title=title, markup="markdown",
        teaser_html=f"<p>{body}</p>", content_html=f"<p>{body}</p>", published=now(), state=Post.STATE_CHOICES[-1][0])'
}
once build
serve_django
