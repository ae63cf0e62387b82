# Sourced first by every site script. Moves into WORKDIR ($W), sets $PORT, and copies in articles.txt:
# one "slug|title|body" a line, the content of every site.
set -euo pipefail
if [ $# -ne 2 ]; then echo "Usage: $0 WORKDIR PORT   (serves on 127.0.0.1:PORT until killed)" >&2; exit 2; fi
mkdir -p "$1"; cp "$(dirname "${BASH_SOURCE[0]}")/articles.txt" "$1"; cd "$1"; W=$PWD; PORT=$2
export DO_NOT_TRACK=1 NO_UPDATE_NOTIFIER=1 npm_config_update_notifier=false

# once COMMAND...: runs a step unless it has already succeeded in this WORKDIR.
once() { if [ ! -e "$W/.done-$1" ]; then ("$@"); touch "$W/.done-$1"; fi; }

# from_pypi PACKAGE...: into ./venv. A script sets PYTHON to the version that its application needs, if that is older.
PYTHON=3.15
from_pypi() { uv venv -q --clear --python "$PYTHON" venv; uv pip install -q --python venv/bin/python "$@"; }

# from_npm PACKAGE...: into ./node_modules
from_npm() { echo '{"private": true}' > package.json; npm install --no-audit --no-fund --ignore-scripts --loglevel=error "$@"; }

# from_conda PACKAGE...: from conda-forge into ./env
from_conda() { micromamba create -q -y -p "$W/env" --override-channels -c conda-forge "$@"; }

# from_debian PACKAGE...: system-wide, as root on Debian 12. For interpreters and libraries that start no service.
from_debian() {
  apt-cache show "$@" >/dev/null 2>&1 || apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -y -qq --no-install-recommends "$@"
}

# unpack_debian PACKAGE...: into ./root, which keeps a web application from installing its web server.
unpack_debian() { apt-get download -qq "$@"; for deb in *.deb; do dpkg -x "$deb" root; rm "$deb"; done; }

# each_article COMMAND: calls it with the slug, title and body of every article.
each_article() { while IFS='|' read -r -u 3 slug title body; do "$@" "$slug" "$title" "$body"; done 3< "$W/articles.txt"; }

# markdown_page FOLDER SLUG TITLE BODY
markdown_page() { mkdir -p "$1"; printf '# %s\n\n%s\n' "$3" "$4" > "$1/$2.md"; }

serve_folder() { exec python3 -m http.server "$PORT" --bind 127.0.0.1 -d "$1"; }

# serve_cgi FOLDER: also runs the programs in its cgi-bin, as "nobody". Debian's Python has --cgi, and 3.15 does not.
serve_cgi() { cd "$1"; exec /usr/bin/python3 -m http.server "$PORT" --bind 127.0.0.1 --cgi; }

# serve_node SCRIPT...: keeps a server on the loopback that has no setting for its address.
serve_node() {
  echo 'const { prototype } = require("http").Server, { listen } = prototype; prototype.listen = function (port) { return listen.call(this, port, "127.0.0.1"); };' > "$W/loopback.cjs"
  exec node -r "$W/loopback.cjs" "$@"
}

free_port() { python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'; }

# For a Django project that is a settings.py and a urls.py in WORKDIR.
manage() { venv/bin/python -m django "$@" --settings settings; }
serve_django() { exec venv/bin/python -m django runserver --settings settings --noreload --insecure "127.0.0.1:$PORT"; }

# hexo_blog THEME SETTINGS: a post for each article, built into ./public. SETTINGS are the theme's, in YAML.
hexo_blog() {
  post() { printf -- '---\ntitle: "%s"\n---\n%s\n' "$2" "$3" > "source/_posts/$1.md"; }
  mkdir -p source/_posts; each_article post; npm pkg set hexo.version=7.3.0
  printf 'title: Coffee blog\nurl: http://127.0.0.1:%s\ntheme: %s\nsearch: {path: search.xml, field: post, content: true}\n' "$PORT" "$1" > _config.yml
  echo "$2" > "_config.$1.yml"; node_modules/.bin/hexo generate
}

# start_postgres: Debian's PostgreSQL 15 on a private socket in ./db, for the user "postgres". It stops when this process does.
start_postgres() {
  local bin=/usr/lib/postgresql/15/bin as_postgres=(setpriv --reuid postgres --regid postgres --clear-groups --pdeathsig INT)
  cluster() { rm -rf db; install -d -o postgres db; "${as_postgres[@]}" $bin/initdb -D "$W/db" -E UTF8 --locale C.UTF-8 >/dev/null; }
  once cluster
  "${as_postgres[@]}" $bin/postgres -D "$W/db" -k "$W/db" -h '' -F 2>db.log &
  for _ in $(seq 150); do $bin/pg_isready -q -h "$W/db" && break; sleep 0.2; done
}
