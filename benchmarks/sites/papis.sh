#!/usr/bin/env bash
# The web application of Papis, a bibliography manager.
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_pypi papis==0.16.1
export XDG_CONFIG_HOME=$W/config XDG_CACHE_HOME=$W/cache
document() { mkdir -p "library/$1"; printf 'title: "%s"\nabstract: "%s"\nauthor: Barista\nyear: 2024\ntype: article\nref: %s\n' "$2" "$3" "$1" > "library/$1/info.yaml"; }
build() { each_article document; mkdir -p config/papis; printf '[papers]\ndir = %s/library\n' "$W" > config/papis/config; }
once build
exec venv/bin/papis serve --address 127.0.0.1 --port "$PORT"
