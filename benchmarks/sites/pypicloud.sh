#!/usr/bin/env bash
# PyPICloud, a package index, with a package for each article.
source "$(dirname "$0")/common.sh"
PYTHON=3.9
once from_pypi pypicloud==1.3.12 waitress==2.1.2 'sqlalchemy<2' 'setuptools<80'
cat > server.ini <<INI
[app:main]
use = egg:pypicloud
pypi.fallback = none
pypi.default_read = everyone
pypi.storage = file
storage.dir = $W/packages
db.url = sqlite:///$W/db.sqlite
session.encrypt_key = YmVuY2htYXJrYmVuY2htYXJrYmVuY2htYXJrYmVuY2g=
session.validate_key = YmVuY2htYXJrYmVuY2htYXJrYmVuY2htYXJrYmVuY2g=
[server:main]
use = egg:waitress#main
listen = 127.0.0.1:$PORT
INI
# An empty database is filled from the storage folder at start.
package() {
  local name; name=$(sed 's/é/e/; s/è/e/; s/[^a-z0-9]\+/-/g' <<< "${2,,}")
  mkdir -p "packages/$name/1.0"; tar czf "packages/$name/1.0/$name-1.0.tar.gz" articles.txt
  printf '{"summary": "%s"}' "$3" > "packages/$name/1.0/$name-1.0.tar.gz.meta"
}
once each_article package
exec venv/bin/pserve server.ini
