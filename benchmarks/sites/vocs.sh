#!/usr/bin/env bash
# Vocs, built as files.
source "$(dirname "$0")/common.sh"
once from_npm vocs@1.4.1 react@19.2 react-dom@19.2 typescript@5.9
page() { markdown_page docs/pages "$@"; echo "{ text: '$2', link: '/$1' }," >> sidebar; }
build() {
  rm -f sidebar; each_article page; markdown_page docs/pages index 'Coffee handbook' 'Notes from the bar.'; npm pkg set type=module
  echo "import { defineConfig } from 'vocs'; export default defineConfig({ title: 'Coffee handbook', sidebar: [$(cat sidebar)] });" > vocs.config.ts
  node_modules/.bin/vocs build
}
once build
serve_folder docs/dist
