#!/usr/bin/env bash
# A Satchmo shop, with a product for each article.
source "$(dirname "$0")/common.sh"
install() {
  from_conda python=2.7 pip pillow pyyaml pycrypto reportlab; env/bin/pip install -q django==1.4.22
  env/bin/pip install -q --no-deps satchmo==0.9.2 django-registration==0.8 sorl-thumbnail==3.2.5 django-keyedcache==1.5.0 django-livesettings==1.4.post12 \
    django-threaded-multihost==1.4.post1 django-caching-app-plugins==0.1.3 django-signals-ahoy==0.1.post2
}
once install
build() {
  rm -rf shop; cp -a env/lib/python2.7/site-packages/satchmo_skeleton shop; cp -a env/lib/python2.7/site-packages/static shop
  sed -i "s/simple.localsite/shop.localsite/; s/^ROOT_URLCONF.*/ROOT_URLCONF = 'shop.urls'/" shop/settings.py
  echo 'EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"; STATIC_URL = "/static/"' >> shop/local_settings.py
  cd shop; ../env/bin/python manage.py syncdb --noinput -v 0; ../env/bin/python manage.py satchmo_load_l10n
  PYTHONPATH=$W DJANGO_SETTINGS_MODULE=shop.settings ../env/bin/python - <<'PY'
from satchmo_store.shop.models import Config
from l10n.models import Country
from product.models import Category, Price, Product
country = Country.objects.get(iso2_code="US")
Config.objects.create(site_id=1, store_name="Coffee shop", country=country, sales_country=country)
category = Category.objects.create(site_id=1, name="Guides", slug="guides")
for line in open("../articles.txt"):
    slug, title, body = line.decode("utf-8").strip().split("|")
    product = Product.objects.create(site_id=1, name=title, slug=slug, description=body, featured=slug == "cafe", items_in_stock=9)
    product.category.add(category); Price.objects.create(product=product, price="5.00")
PY
}
once build
cd shop; exec ../env/bin/python manage.py runserver --noreload "127.0.0.1:$PORT"
