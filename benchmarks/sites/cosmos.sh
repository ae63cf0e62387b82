#!/usr/bin/env bash
# React Cosmos, with a fixture for each article.
source "$(dirname "$0")/common.sh"
once from_npm react-cosmos@7.3.0 react-cosmos-plugin-vite@7.3.0 vite@7.1 react@19.2 react-dom@19.2
fixture() { printf 'import React from "react";\nexport default <article><h1>%s</h1><p>%s</p></article>;\n' "$2" "$3" > "src/__fixtures__/${2/&/and}.jsx"; }
build() {
  mkdir -p src/__fixtures__; each_article fixture; echo '{"plugins": ["react-cosmos-plugin-vite"]}' > cosmos.config.json
  echo '<!doctype html><html><head><meta charset="utf-8"></head><body><div id="root"></div><script type="module" src="/src/main.jsx"></script></body></html>' > index.html
  node_modules/.bin/cosmos-export
}
once build
serve_folder cosmos-export
