#!/usr/bin/env bash
# An LFS shop, with the articles as products. It needs Python 2.7, from conda-forge.
source "$(dirname "$0")/common.sh"
once from_conda python=2.7 pip
install_lfs() { env/bin/pip install -q django-lfs==0.11 django-appconf==1.0.3 django-countries==5.5 six; ln -sfn env venv; }
once install_lfs
export LC_ALL=C.UTF-8
cat > settings.py <<'PY'
SECRET_KEY = "benchmark"; ALLOWED_HOSTS = ["127.0.0.1"]; ROOT_URLCONF = "urls"; SITE_ID = 1; LANGUAGE_CODE = "en"
STATIC_URL = "/static/"; STATIC_ROOT = "static"; MEDIA_URL = "/media/"; MEDIA_ROOT = "media"; COMPRESS_ENABLED = False
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "db.sqlite3"}}
INSTALLED_APPS = ["lfs_theme", "compressor"] + ["django.contrib." + app for app in "admin auth contenttypes sessions staticfiles sites flatpages redirects sitemaps".split()]
INSTALLED_APPS += ["django_countries", "reviews", "portlets", "lfs"] + ["lfs." + app for app in """addresses caching cart catalog checkout core criteria customer
    customer_tax discounts export mail manage marketing manufacturer order page payment portlet search shipping supplier tax utils voucher""".split()]
INSTALLED_APPS += ["lfs_contact", "lfs_order_numbers", "localflavor", "postal", "paypal.standard.ipn", "lfs_paypal"]
MIDDLEWARE_CLASSES = ["django.middleware.common.CommonMiddleware", "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware", "django.contrib.auth.middleware.AuthenticationMiddleware"]
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True, "OPTIONS": {"context_processors": [
    "django.contrib.auth.context_processors.auth", "lfs.core.context_processors.main"] + [
    "django.template.context_processors." + name for name in ("request", "media", "static", "i18n")]}}]
SESSION_SERIALIZER = "django.contrib.sessions.serializers.PickleSerializer"; CACHE_MIDDLEWARE_KEY_PREFIX = "lfs"
PAYPAL_RECEIVER_EMAIL = "barista@example.invalid"; LFS_RECENT_PRODUCTS_LIMIT = 5; LFS_LOCALE = "C.UTF-8"; LFS_CRITERIA = []; LFS_DOCS = "/"
LFS_ORDER_NUMBER_GENERATOR = "lfs_order_numbers.models.OrderNumberGenerator"; LFS_PAYMENT_METHOD_PROCESSORS = []
LFS_PRICE_CALCULATORS = [["lfs.gross_price.calculator.GrossPriceCalculator", "Price includes tax"]]
LFS_SHIPPING_METHOD_PRICE_CALCULATORS = [["lfs.shipping.calculator.GrossShippingMethodPriceCalculator", "Price includes tax"]]
LFS_UNITS = LFS_PRICE_UNITS = LFS_BASE_PRICE_UNITS = LFS_PACKING_UNITS = ["piece"]
PY
cat > urls.py <<'PY'
from django.conf.urls import include, url
urlpatterns = [url("", include("lfs.core.urls")), url("^manage/", include("lfs.manage.urls")), url("^reviews/", include("reviews.urls"))]
PY
build() {
  rm -f db.sqlite3; manage migrate -v 0 --run-syncdb; manage lfs_init; manage shell -c '
import io
from lfs.catalog.models import Category, Product
category = Category.objects.create(name="Guides", slug="guides", level=1)
for line in io.open("articles.txt", encoding="utf-8"):
    slug, title, body = line.strip().split("|")
    category.products.add(Product.objects.create(name=title, slug=slug, sku=slug, description=body, price=9, active=True))'
}
once build
serve_django
