#!/usr/bin/env bash
# Docusaurus with the docusaurus-lunr-search plugin.
source "$(dirname "$0")/common.sh"
once from_npm @docusaurus/core@3.10.2 @docusaurus/preset-classic@3.10.2 docusaurus-lunr-search@3.6.1 react@19.1 react-dom@19.1
build() {
  each_article markdown_page docs; markdown_page docs index 'Coffee handbook' 'Notes from the bar.'
  echo "module.exports = {title: 'Coffee handbook', url: 'http://127.0.0.1:$PORT', baseUrl: '/', trailingSlash: true, plugins: ['docusaurus-lunr-search'],
    themeConfig: {navbar: {title: 'Coffee handbook'}}, presets: [['classic', {docs: {routeBasePath: '/'}, blog: false}]]};" > docusaurus.config.js
  node_modules/.bin/docusaurus build
}
once build
serve_folder build
