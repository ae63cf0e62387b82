#!/usr/bin/env bash
# BaykeShop, a shop in Chinese. Its lists cut a title to 12 characters.
source "$(dirname "$0")/common.sh"
PYTHON=3.12
once from_pypi baykeshop==1.3.25
cat > settings.py <<'PY'
import baykeshop
SECRET_KEY = "benchmark"; ALLOWED_HOSTS = ["127.0.0.1"]; ROOT_URLCONF = "urls"; USE_TZ = True; SITE_ID = 1; LANGUAGE_CODE = "zh-hans"
STATIC_URL = "/static/"; MEDIA_URL = "/media/"; DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "db.sqlite3"}}
INSTALLED_APPS = [*(f"django.contrib.{app}" for app in "auth contenttypes sessions messages staticfiles sites".split()), "rest_framework", *baykeshop.INSTALLED_APPS]
MIDDLEWARE = ["django.contrib.sessions.middleware.SessionMiddleware", "django.middleware.common.CommonMiddleware", "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware", "django.contrib.messages.middleware.MessageMiddleware"]
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True, "OPTIONS": {"context_processors": [
    "django.template.context_processors.request", "django.template.context_processors.media",
    "django.contrib.auth.context_processors.auth", "django.contrib.messages.context_processors.messages"]}}]
PY
cat > urls.py <<'PY'
from django.contrib import admin
from django.urls import include, path
urlpatterns = [path("admin/", admin.site.urls), path("", include("baykeshop.urls"))]
PY
build() {
  rm -f db.sqlite3; manage makemigrations -v 0; manage migrate -v 0
  manage shell -c '
from baykeshop.contrib.shop.models import BaykeShopCategory, BaykeShopGoods, BaykeShopGoodsSKU
category = BaykeShopCategory.objects.create(name="Guides", parent=BaykeShopCategory.objects.create(name="Coffee", is_floor=True))
for line in open("articles.txt", encoding="utf-8"):
    slug, title, body = line.strip().split("|")
    goods = BaykeShopGoods.objects.create(name=title, description=body, detail=body)
    goods.category.add(category); BaykeShopGoodsSKU.objects.create(goods=goods, price=12, stock=5, specs="[]")'
}
once build
serve_django
