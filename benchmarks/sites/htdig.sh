#!/usr/bin/env bash
# Static pages with ht://Dig's search, from Debian 12 (as root).
source "$(dirname "$0")/common.sh"
once unpack_debian 'htdig=1:3.2.0b6-*'
export LD_LIBRARY_PATH=$W/root/usr/lib/htdig:$W/root/usr/lib/htdig_db:$W/root/usr/lib/x86_64-linux-gnu/htdig:$W/root/usr/lib/x86_64-linux-gnu/htdig_db
page() { printf '<html><head><title>%s</title></head><body><p>%s</p></body></html>' "${2/&/\&amp;}" "$3" | iconv -f utf8 -t latin1 > "www/$1.html"; echo "http://127.0.0.1:$PORT/$1.html" >> urls; }
build() {
  rm -rf www db urls; mkdir -p www/cgi-bin db; each_article page
  cp root/usr/share/doc/htdig/examples/search.html www/index.html; cp -r root/var/lib/htdig/www www/htdig
  cat > htdig.conf <<CONF
database_dir: $W/db
common_dir: $W/root/etc/htdig
config_dir: $W/root/etc/htdig
start_url: \`$W/urls\`
limit_urls_to: http://127.0.0.1:$PORT/
local_urls: http://127.0.0.1:$PORT/=$W/www/
local_urls_only: true
search_algorithm: exact:1
CONF
  root/usr/bin/htdig -i -c htdig.conf
  printf '#!/bin/sh\n[ "$REQUEST_METHOD" = POST ] && QUERY_STRING=$(head -c "$CONTENT_LENGTH")\nexec env -u REQUEST_METHOD %s/root/usr/lib/cgi-bin/htsearch -c %s/htdig.conf "$QUERY_STRING"\n' "$W" "$W" > www/cgi-bin/htsearch
  chmod +x www/cgi-bin/htsearch; chown -R nobody db
}
once build
serve_cgi www
