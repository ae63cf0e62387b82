#!/usr/bin/env bash
# A Kotti site, on SQLite.
source "$(dirname "$0")/common.sh"
PYTHON=3.9
once from_pypi Kotti==2.0.9 'setuptools<70' --exclude-newer 2022-06-01
cat > site.ini <<INI
[app:main]
use = egg:kotti
sqlalchemy.url = sqlite:///%(here)s/site.db
pyramid.includes = pyramid_tm
kotti.site_title = Coffee handbook
kotti.secret = benchmark
filter-with = fanstatic
[filter:fanstatic]
use = egg:fanstatic#fanstatic
[server:main]
use = egg:waitress#main
listen = 127.0.0.1:$PORT
INI
build() {
  rm -f site.db; venv/bin/python - <<'PY'
import transaction
from kotti.resources import Document
from kotti.workflow import get_workflow
from pyramid.paster import bootstrap
root = bootstrap("site.ini")["root"]
for line in open("articles.txt", encoding="utf-8"):
    slug, title, body = line.strip().split("|")
    root[slug] = page = Document(title=title, body=f"<p>{body}</p>", in_navigation=not slug.startswith("note"))
    get_workflow(page).transition_to_state(page, None, "public")
transaction.commit()
PY
}
once build
exec venv/bin/pserve site.ini
