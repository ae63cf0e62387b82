#!/usr/bin/env bash
# A Hexo blog with the Redefine theme.
source "$(dirname "$0")/common.sh"
once from_npm hexo@7.3.0 hexo-generator-index@4.0.0 hexo-generator-searchdb@1.5.0 hexo-renderer-marked@7.0.1 hexo-renderer-stylus@3.0.1 hexo-renderer-ejs@2.0.0 hexo-theme-redefine@2.9.0
once hexo_blog redefine '{navbar: {search: {enable: true}}, global: {website_counter: {enable: false}}}'
serve_folder public
