#!/usr/bin/env bash
# Zudoku, a documentation portal.
source "$(dirname "$0")/common.sh"
once from_npm zudoku@0.76.0 react@19.2 react-dom@19.2 serve@14.2.5
page() { printf -- '---\ntitle: "%s"\n---\n%s\n' "$2" "$3" > "pages/$1.md"; }
export ZUDOKU_DISABLE_UPDATE_CHECK=1 NO_UPDATE_CHECK=1
build() {
  mkdir -p pages; each_article page; page welcome 'Coffee handbook' 'Notes from the bar.'; npm pkg set type=module
  echo "export default {site: {title: 'Coffee handbook'}, search: {type: 'pagefind'}, docs: {files: '/pages/**/*.md'},
    navigation: [{type: 'category', label: 'Guides', items: [{type: 'doc', file: 'welcome', path: '/'}, $(cut -d'|' -f1 articles.txt | sed "s/.*/'&'/" | paste -sd,)]}]};" > zudoku.config.js
  node_modules/.bin/zudoku build
}
once build
exec node_modules/.bin/serve --no-clipboard -l "tcp://127.0.0.1:$PORT" dist
