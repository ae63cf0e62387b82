#!/usr/bin/env bash
# Static pages with Swish-e's search, from Debian 12 (as root).
source "$(dirname "$0")/common.sh"
once from_debian libcgi-pm-perl libdate-calc-perl libpcre3 libxml2
once unpack_debian 'swish-e=2.4.7-*'
export LD_LIBRARY_PATH=$W/root/usr/lib:$W/root/usr/lib/x86_64-linux-gnu PERL5LIB=$W/root/usr/lib/swish-e/perl:$W/www
page() { printf '<html><head><meta charset="utf-8"><title>%s</title></head><body><p>%s</p></body></html>' "${2/&/\&amp;}" "$3" > "www/$1.html"; }
build() {
  mkdir -p www/cgi-bin; each_article page; cp root/usr/lib/swish-e/swish.cgi www/cgi-bin
  printf 'IndexDir www\nIndexOnly .html\nDefaultContents HTML*\nStoreDescription HTML* <body>\nMetaNames swishtitle swishdocpath\nReplaceRules remove www\n' > swish.conf
  root/usr/bin/swish-e -v 0 -c swish.conf
  # Its pages show two logos from other hosts.
  sed -i -E 's#src="http://[^"]*"##' root/usr/lib/swish-e/perl/SWISH/TemplateDefault.pm
  echo "return {title => 'Search the coffee handbook', swish_binary => '$W/root/usr/bin/swish-e', swish_index => '$W/index.swish-e'};" > www/.swishcgi.conf
}
once build
serve_cgi www
