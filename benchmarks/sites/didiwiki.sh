#!/usr/bin/env bash
# DidiWiki from Debian 12.
source "$(dirname "$0")/common.sh"
once unpack_debian 'didiwiki=0.5*'
page() { local name=${1/-/}; printf '= %s\n\n%s\n' "$2" "$3" > "wiki/${name^}"; echo "* [${name^}]" >> wiki/WikiHome; }
build() { rm -rf wiki; mkdir wiki; echo '= Coffee wiki' > wiki/WikiHome; each_article page; }
once build
exec root/usr/bin/didiwiki --listen=127.0.0.1 --port="$PORT" --home="$W/wiki"
