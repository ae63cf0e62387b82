#!/usr/bin/env bash
# hledger-web from Debian 12 (as root), with a transaction for each article.
source "$(dirname "$0")/common.sh"
once from_debian 'hledger-web=1.25-*'
transaction() { printf '2024-01-01 %s  ; %s\n  expenses:%s  3 EUR\n  assets:cash\n\n' "$2" "$3" "$1"; }
each_article transaction > coffee.journal
LANG=C.UTF-8 exec hledger-web -f coffee.journal --serve --host 127.0.0.1 --port "$PORT" --capabilities view
