#!/usr/bin/env bash
# GNU Dico's dictionary site from Debian 12 (as root), with an entry for each article.
source "$(dirname "$0")/common.sh"
PYTHON=3.9
once from_pypi django==3.2.25 wikitrans==1.4 six==1.17.0
once from_debian dicod dictfmt python3-dicoclient
once unpack_debian 'dicoweb=2.11-*'
entry() { printf ':%s:%s\n' "$2" "$3"; }
build() {
  each_article entry | dictfmt -q -j --utf8 --allchars -s 'Coffee handbook' coffee
  cp -r root/usr/share/dicoweb /usr/lib/python3/dist-packages/dicoclient* .; rm dicoweb/settings.py; cp -r root/etc/dicoweb/. dicoweb
}
once build
DICT_PORT=$(free_port)
cat > dicod.conf <<CONF
listen 127.0.0.1:$DICT_PORT;
pidfile "$W/dicod.pid";
default-strategy prefix;
load-module dictorg { command "dictorg dbdir=$W"; }
database { name "coffee"; handler "dictorg database=coffee"; }
CONF
setpriv --pdeathsig TERM dicod --foreground --stderr --config dicod.conf &
cat > settings.py <<PY
from dicoweb.settings import *
DICT_SERVERS = ["127.0.0.1:$DICT_PORT"]; CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}; ADMINS = []; ROOT_URLCONF = "urls"
DEBUG = True
PY
cat > urls.py <<'PY'
from django.conf import settings
from django.conf.urls.static import static
from dicoweb.urls import urlpatterns
urlpatterns += static(settings.MEDIA_URL, document_root=settings.MEDIA_ROOT)
PY
exec venv/bin/python -m django runserver --settings settings --noreload "127.0.0.1:$PORT"
