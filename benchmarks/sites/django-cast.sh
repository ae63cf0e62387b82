#!/usr/bin/env bash
# A Django Cast blog.
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_pypi django-cast==0.2.67
cat > settings.py <<'PY'
from cast import CAST_APPS, CAST_MIDDLEWARE
SECRET_KEY = "benchmark"; ALLOWED_HOSTS = ["127.0.0.1"]; ROOT_URLCONF = "urls"; STATIC_URL = "/static/"; STATIC_ROOT = "static"; SITE_ID = 1
WAGTAIL_SITE_NAME = "Coffee blog"; WAGTAILADMIN_BASE_URL = "http://127.0.0.1"; WAGTAIL_ENABLE_UPDATE_CHECK = False
COMMENTS_APP = "cast.comments"; CRISPY_TEMPLATE_PACK = CRISPY_ALLOWED_TEMPLATE_PACKS = "bootstrap4"
DJANGO_VITE = {"cast": {"static_url_prefix": "cast/vite/", "manifest_path": "static/cast/vite/manifest.json"}}
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "db.sqlite3"}}
INSTALLED_APPS = [*(f"django.contrib.{app}" for app in "admin auth contenttypes sessions messages staticfiles sites".split()), *CAST_APPS]
MIDDLEWARE = ["django.contrib.sessions.middleware.SessionMiddleware", "django.middleware.common.CommonMiddleware", "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware", "django.contrib.messages.middleware.MessageMiddleware", *CAST_MIDDLEWARE]
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True, "OPTIONS": {"context_processors": [
    "django.template.context_processors.request", "django.contrib.auth.context_processors.auth", "django.contrib.messages.context_processors.messages"]}}]
PY
cat > urls.py <<'PY'
from django.urls import include, path
urlpatterns = [path("cms/", include("wagtail.admin.urls")), path("cast/", include("cast.urls", namespace="cast")),
    path("comments/", include("cast.comments.urls")), path("", include("wagtail.urls"))]
PY
build() {
  rm -f db.sqlite3; manage collectstatic -v 0 --noinput; manage migrate -v 0
  manage shell -v 0 -c '
from cast.models import Blog, Post
from django.contrib.auth.models import User
from wagtail.models import Site
user = User.objects.create(username="barista")
blog = Site.objects.get().root_page.add_child(instance=Blog(title="Coffee blog", slug="blog", owner=user))
for line in open("articles.txt", encoding="utf-8"):
    slug, title, body = line.strip().split("|")
    blog.add_child(instance=Post(title=title, slug=slug, owner=user, body=[{"type": "overview", "value": [{"type": "paragraph", "value": f"<p>{body}</p>"}]}]))'
  manage update_index -v 0
}
once build
serve_django
