#!/usr/bin/env bash
# A Hexo blog with the Fluid theme, whose search is in a dialog.
source "$(dirname "$0")/common.sh"
once from_npm hexo@7.3.0 hexo-generator-index@4.0.0 hexo-renderer-marked@7.0.1 hexo-renderer-stylus@3.0.1 hexo-renderer-ejs@2.0.0 hexo-theme-fluid@1.9.9 nunjucks@3.2.4 jquery@3.6.4 bootstrap@4.6.1
# Its pages take these libraries from a CDN, so the site hosts them itself. Its icon font is in no package, so a character stands in.
self_host() {
  mkdir -p public/lib; cp -r node_modules/bootstrap/dist/{css,js} node_modules/jquery/dist/jquery.min.js public/lib
  echo '.icon-search::before { content: "\1F50D"; }' > public/lib/icons.css
  find public -name '*.html' -exec sed -i -E 's#//at.alicdn.com/[^"]*#/lib/icons.css#' {} +
}
once hexo_blog fluid 'static_prefix: {jquery: /lib/, bootstrap: /lib/}
fun_features: {typing: {enable: false}, progressbar: {enable: false}}'
once self_host
serve_folder public
