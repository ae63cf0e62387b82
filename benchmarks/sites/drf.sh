#!/usr/bin/env bash
# Django REST framework's browsable API, with its search filter.
source "$(dirname "$0")/common.sh"
once from_pypi djangorestframework==3.18.3
cat > settings.py <<'PY'
SECRET_KEY = "benchmark"; ALLOWED_HOSTS = ["127.0.0.1"]; ROOT_URLCONF = "urls"; STATIC_URL = "/static/"
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "db.sqlite3"}}
INSTALLED_APPS = ["django.contrib.auth", "django.contrib.contenttypes", "django.contrib.staticfiles", "rest_framework", "guides"]
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}]
REST_FRAMEWORK = {"DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination", "PAGE_SIZE": 10}
PY
mkdir -p guides; cat > guides/models.py <<'PY'
from django.db import models
class Guide(models.Model):
    slug = models.SlugField(primary_key=True); title = models.TextField(); body = models.TextField()
PY
cat > urls.py <<'PY'
from guides.models import Guide
from rest_framework import filters, routers, serializers, viewsets
class Serializer(serializers.HyperlinkedModelSerializer):
    class Meta: model = Guide; fields = ["url", "title", "body"]
class GuideViewSet(viewsets.ReadOnlyModelViewSet):
    queryset = Guide.objects.order_by("slug"); serializer_class = Serializer; filter_backends = [filters.SearchFilter]; search_fields = ["title", "body"]
router = routers.DefaultRouter(); router.register("guides", GuideViewSet); urlpatterns = router.urls
PY
build() {
  rm -f db.sqlite3; manage migrate -v 0 --run-syncdb
  manage shell -v 0 -c 'for line in open("articles.txt", encoding="utf-8"): Guide(*line.strip().split("|")).save()'
}
once build
serve_django
