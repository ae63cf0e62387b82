#!/usr/bin/env bash
# OpenGuides, a city guide wiki, from Debian 12 (as root).
source "$(dirname "$0")/common.sh"
once from_debian lib{algorithm-diff,config-tiny,geo-coordinates-{utm,osgb,itm},geo-helmerttransform,www,parse-recdescent,template,xml-rss,class-accessor,plucene,dbd-sqlite3}-perl \
  lib{mime-lite,data-validate-uri,net-netmask,json,template-plugin-json-escape,cgi-pm}-perl libwiki-toolkit-{formatter-usemod,plugin-{categoriser,diff,locator-grid,ping,json}}-perl
once unpack_debian 'openguides=0.84*'
export PERL5LIB=$W/root/usr/share/perl5 OPENGUIDES_CONFIG_FILE=$W/wiki.conf
sed -E "s#/var/lib/openguides/sqlite#$W/data#; s#/var/lib/openguides/indexes/default#$W/data/index#; s#= /(usr|etc)/#= $W/root/\1/#; s#localhost#127.0.0.1:$PORT#; s#cgi-bin/openguides#cgi-bin#
  s#^(site_name =).*#\1 Coffee guide#; s#^(send_moderation_notifications|show_gmap_in_node_display|use_leaflet) =.*#\1 = 0#" root/etc/openguides/default/wiki.conf > wiki.conf
# Its page names have every word capitalised, and cannot hold an ampersand.
build() {
  rm -rf www data; mkdir -p www/cgi-bin data/index; perl root/usr/bin/openguides-setup-db wiki.conf
  cp root/usr/lib/cgi-bin/openguides/*.cgi www/cgi-bin; cp -r root/usr/share/openguides/static www/openguides-static
  perl -MOpenGuides -MOpenGuides::Config -MOpenGuides::Test -F'\|' -lane 'BEGIN { $guide = OpenGuides->new(config => OpenGuides::Config->new(file => "wiki.conf")) }
    OpenGuides::Test->write_data(guide => $guide, node => $F[1] =~ s/&/and/r =~ s/(^| )(.)/$1\u$2/gr, content => $F[2], categories => "Guides", return_output => 1)' < <(iconv -t latin1 -f utf8 articles.txt)
  chown -R nobody data
}
once build
serve_cgi www
