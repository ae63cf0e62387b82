#!/usr/bin/env bash
# MoinMoin 1.9, which MoinMoin 2 rewrote, on Python 2.7.
source "$(dirname "$0")/common.sh"
once from_conda python=2.7 pip
install_moin() { env/bin/pip install -q moin==1.9.11; }
once install_moin
export PYTHONPATH=$W/env/lib/python2.7/site-packages/MoinMoin/support
cat > wikiconfig.py <<PY
from MoinMoin.config import multiconfig
class Config(multiconfig.DefaultConfig):
    sitename = u"Coffee wiki"; page_front_page = u"FrontPage"; data_dir = "$W/data"; data_underlay_dir = "$W/underlay"
    surge_action_limits = None
PY
build() {
  rm -rf data underlay; cp -r env/share/moin/data .; mkdir -p underlay/pages
  env/bin/python - <<'PY'
import io
from MoinMoin.PageEditor import PageEditor
from MoinMoin.web.contexts import ScriptContext
request = ScriptContext(); request.user.may.write = lambda page: True
articles = [line.strip().split("|")[1:] for line in io.open("articles.txt", encoding="utf-8")]
for title, body in articles + [(u"FrontPage", u"".join(u" * [[%s]]\n" % title for title, _ in articles))]:
    PageEditor(request, title).saveText(body, 0)
PY
}
once build
exec env/bin/moin --config-dir="$W" server standalone --hostname=127.0.0.1 --port="$PORT"
