#!/usr/bin/env bash
# Fava, the web interface of Beancount, with a transaction for each article.
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_pypi fava==1.30.16
entry() { printf '2024-03-01 * "%s" "%s"\n  Expenses:Coffee  9.00 EUR\n  Assets:Cash\n' "$2" "$3"; }
{ printf 'option "title" "Coffee accounts"\noption "operating_currency" "EUR"\n2024-01-01 open Assets:Cash\n2024-01-01 open Expenses:Coffee\n'; each_article entry; } > coffee.beancount
exec venv/bin/fava --read-only --host 127.0.0.1 --port "$PORT" coffee.beancount
