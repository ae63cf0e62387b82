#!/usr/bin/env bash
# Log4brains, with the articles as decision records.
source "$(dirname "$0")/common.sh"
once from_npm log4brains@1.1.0
record() { markdown_page adr "20240101-$1" "$2" $'- Status: accepted\n- Date: 2024-01-01\n\n## Context\n\n'"$3"; }
build() {
  each_article record; markdown_page adr index 'Coffee decisions' 'Notes from the bar.'; markdown_page adr template Title Text
  echo 'project: {name: Coffee, tz: UTC, adrFolder: ./adr}' > .log4brains.yml
  git init -q; git add adr; git -c user.name=Barista -c user.email=barista@example.com commit -q --allow-empty -m Decisions
  NEXT_TELEMETRY_DISABLED=1 node_modules/.bin/log4brains build --out site
}
once build
serve_folder site
