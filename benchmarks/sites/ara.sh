#!/usr/bin/env bash
# ARA Records Ansible, with a playbook for each article.
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_pypi 'ara[server]==1.8.0'
export ARA_BASE_DIR=$W/data ARA_TIME_ZONE=UTC
build() {
  rm -rf data; venv/bin/ara-manage migrate -v 0; venv/bin/ara-manage shell -c '
from ara.api.models import Playbook
for line in open("articles.txt", encoding="utf-8"):
    slug, title, _ = line.strip().split("|")
    Playbook.objects.create(name=title, path=f"/srv/{slug}.yml", status="completed", ansible_version="2.18.0", controller="bar", user="barista", arguments=__import__("zlib").compress(b"{}"))'
}
once build
exec venv/bin/ara-manage runserver --noreload "127.0.0.1:$PORT"
