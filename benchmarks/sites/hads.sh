#!/usr/bin/env bash
# Hads, a Markdown wiki and documentation server.
source "$(dirname "$0")/common.sh"
once from_npm hads@3.0.3
markdown_page docs index 'Coffee handbook' '[[index]]'; each_article markdown_page docs
exec node_modules/.bin/hads docs --host 127.0.0.1 --port "$PORT" --readonly
