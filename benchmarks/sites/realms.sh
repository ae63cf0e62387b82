#!/usr/bin/env bash
# Realms, a wiki kept in Git. Its LDAP library is built with headers from Debian 12 (as root).
source "$(dirname "$0")/common.sh"
once from_debian gcc libldap-dev libsasl2-dev
install() {
  from_conda python=2.7 pip; env/bin/pip install -q --no-deps realms-wiki==0.9.3
  env/bin/pip install -q flask==0.11.1 werkzeug==0.11.15 flask-{assets==0.12,cache==0.13.1,login==0.3.2,sqlalchemy==2.1,wtf==0.12} 'sqlalchemy<1.3' \
    beautifulsoup4==4.3.2 ghdiff==0.4 itsdangerous==0.24 markdown2==2.3.1 dulwich==0.19.16 gevent==1.4.0 pyyaml==5.4.1 bcrypt==3.1.7 click==6.7 flask-ldap-login==0.3.0 python-ldap==3.3.1
}
once install
page() { local name=${2//[ &]/-}; echo "$3" > "wiki/${name//---/-}.md"; }
build() {
  rm -rf wiki; git init -q -b master wiki; each_article page; markdown_page wiki home 'Coffee handbook' 'Notes from the bar.'
  git -C wiki add .; git -C wiki -c user.name=Barista -c user.email=barista@example.com commit -qm 'Add the handbook'
}
once build
echo "{\"ENV\": \"PROD\", \"WIKI_PATH\": \"$W/wiki\", \"DB_URI\": \"sqlite:///$W/wiki.db\", \"CACHE_TYPE\": \"simple\", \"SEARCH_TYPE\": \"simple\", \"SITE_TITLE\": \"Coffee handbook\"}" > realms-wiki.json
exec env/bin/python -c "from realms import create_app; create_app().run('127.0.0.1', $PORT, debug=False, threaded=True)"
