#!/usr/bin/env bash
# React Styleguidist, with a section for each article.
source "$(dirname "$0")/common.sh"
once from_npm react-styleguidist@13.1.4 react@18 react-dom@18 webpack@5
page() { echo "$3" > "docs/$1.md"; }
build() {
  mkdir -p docs; each_article page
  cat > styleguide.config.js <<'JS'
const rows = require('fs').readFileSync('articles.txt', 'utf8').trim().split('\n').map((line) => line.split('|'));
module.exports = { title: 'Coffee handbook', webpackConfig: {}, pagePerSection: true, sections: rows.map(([slug, name]) => ({ name, content: `docs/${slug}.md` })) };
JS
  node_modules/.bin/styleguidist build
}
once build
serve_folder styleguide
