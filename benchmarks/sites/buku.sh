#!/usr/bin/env bash
# Bukuserver, with the articles as bookmarks.
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_pypi 'buku[server]==5.0'
export XDG_DATA_HOME=$W/data BUKUSERVER_READONLY=true BUKUSERVER_DISABLE_FAVICON=true
build() {
  rm -rf data; venv/bin/python -c '
import buku
db = buku.BukuDb()
for line in open("articles.txt", encoding="utf-8"):
    slug, title, body = line.strip().split("|")
    db.add_rec(f"https://coffee.example/{slug}", title, ",coffee,", body, fetch=False)'
}
once build
exec venv/bin/bukuserver run --host 127.0.0.1 --port "$PORT"
