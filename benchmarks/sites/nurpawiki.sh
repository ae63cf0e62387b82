#!/usr/bin/env bash
# Nurpawiki from Debian 12 (as root), with PostgreSQL.
source "$(dirname "$0")/common.sh"
once from_debian 'nurpawiki=1.2.4-*' postgresql-15 curl libsqlite3-ocaml-dev libocamlnet-ocaml-dev libocsipersist-sqlite-ocaml-dev
# It reaches its database only by TCP, so this one has a port of its own. It stops when this process does.
PGPORT=$(free_port); export PGPORT PGHOST=127.0.0.1 PGUSER=postgres
bin=/usr/lib/postgresql/15/bin as_postgres=(setpriv --reuid postgres --regid postgres --clear-groups --pdeathsig INT)
cluster() { rm -rf db; install -d -o postgres db; "${as_postgres[@]}" $bin/initdb -D "$W/db" -E UTF8 --locale C.UTF-8 >/dev/null; }
once cluster
"${as_postgres[@]}" $bin/postgres -D "$W/db" -k "$W/db" -h 127.0.0.1 -F 2>db.log &
for _ in $(seq 150); do $bin/pg_isready -q && break; sleep 0.2; done
install -d -o postgres run
cat > server.conf <<XML
<ocsigen><server><port>127.0.0.1:$PORT</port><logdir>$W/run</logdir><datadir>$W/run</datadir><commandpipe>$W/run/pipe</commandpipe>
<user>postgres</user><group>postgres</group><charset>UTF-8</charset><findlib path="/usr/lib/ocaml"/>
<extension findlib-package="ocsigenserver.ext.staticmod"/><extension findlib-package="ocsipersist.sqlite"/><extension findlib-package="eliom.server"/>
<extension findlib-package="netstring"/><mimefile>/etc/mime.types</mimefile>
<host defaulthostname="127.0.0.1" defaulthttpport="$PORT"><site dir="" charset="UTF-8">
<eliom findlib-package="nurpawiki"><nurpawiki allow_read_only_guests="yes"/><database name="postgres" user="postgres" password="" port="$PGPORT"/></eliom>
<static dir="/usr/share/nurpawiki"/></site></host></server></ocsigen>
XML
page() {
  psql -q -v ON_ERROR_STOP=1 -v title="$2" -v body="$3" <<'SQL'
with page as (insert into nw.pages (page_descr) values (:'title') returning id)
insert into nw.wikitext (page_id, page_text, page_searchv) select id, :'body', to_tsvector(:'body') from page;
SQL
}
# The server creates its tables when its installation page is opened. The real port stays shut until then.
build() {
  local real=$PORT PORT; PORT=$(free_port)
  sed "s/:$real</:$PORT</; s/httpport=\"$real/httpport=\"$PORT/" server.conf > first.conf
  ocsigenserver -c first.conf & local server=$!
  for _ in $(seq 150); do curl -sfLo /dev/null --noproxy '*' "http://127.0.0.1:$PORT/" && break; sleep 0.2; done
  for step in schema_install upgrade; do curl -sfo /dev/null --noproxy "*" "http://127.0.0.1:$PORT/$step"; done
  kill $server; wait $server || true; each_article page
}
once build
exec ocsigenserver -c server.conf
