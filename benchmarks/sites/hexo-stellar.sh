#!/usr/bin/env bash
# A Hexo blog with the Stellar theme.
source "$(dirname "$0")/common.sh"
once from_npm hexo@7.3.0 hexo-generator-index@4.0.0 hexo-renderer-marked@7.0.1 hexo-renderer-stylus@3.0.1 hexo-renderer-ejs@2.0.0 hexo-theme-stellar@1.44.0
# Its avatar, link preloading and scroll effect come from a CDN, so they are off.
once hexo_blog stellar '{logo: {avatar: ""}, plugins: {preload: {enable: false}, scrollreveal: {enable: false}}}'
serve_folder public
