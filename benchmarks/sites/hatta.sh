#!/usr/bin/env bash
# Hatta, a wiki kept in Mercurial.
source "$(dirname "$0")/common.sh"
install() { from_conda python=2.7 pip; env/bin/pip install -q hatta==1.6.7 werkzeug==0.11.15 mercurial==4.0.2 jinja2==2.11.3 pygments==2.5.2; }
once install
page() { echo "$3" > "docs/$(python3 -c 'import sys, urllib.parse; print(urllib.parse.quote(sys.argv[1], ""))' "$2")"; echo "* [[$2]]" >> docs/Home; }
build() { rm -rf docs cache; env/bin/hg init docs; each_article page; env/bin/hg -R docs commit -qA -u barista -m 'Add the handbook'; }
once build
exec env/bin/python -m hatta -d docs -t cache -i 127.0.0.1 -p "$PORT" -n 'Coffee handbook'
