#!/usr/bin/env bash
# The public index of ArchiveBox, on the Python of Debian 12 (as root). A snapshot for each article; nothing is fetched.
source "$(dirname "$0")/common.sh"
PYTHON=/usr/bin/python3
once from_pypi archivebox==0.7.2 'setuptools<80'
export USE_CHROME=False USE_NODE=False USE_YOUTUBEDL=False USE_WGET=False SEARCH_BACKEND_ENGINE=sqlite
# It must run as an ordinary user.
archivebox=(setpriv --reuid nobody --regid nogroup --clear-groups env USER=nobody LOGNAME=nobody "HOME=$W/data" "$W/venv/bin/archivebox")
install -d -o nobody data; cd data
build() {
  "${archivebox[@]}" init; "${archivebox[@]}" manage shell -c '
from core.models import Snapshot
for n, line in enumerate(open("../articles.txt", encoding="utf-8")):
    slug, title, _ = line.strip().split("|")
    Snapshot.objects.create(url=f"https://coffee.example/{slug}", title=title, timestamp=str(1700000000 + n))'
}
once build
exec "${archivebox[@]}" server "127.0.0.1:$PORT"
