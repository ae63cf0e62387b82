#!/usr/bin/env bash
# docmd with its default theme.
source "$(dirname "$0")/common.sh"
once from_npm @docmd/core@0.9.7
build() { each_article markdown_page docs; markdown_page docs index 'Coffee handbook' '[Start here](cafe.md)'; node_modules/.bin/docmd build; }
once build
serve_folder site
