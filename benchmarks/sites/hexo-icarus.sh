#!/usr/bin/env bash
# A Hexo blog with the Icarus theme and its Insight search.
source "$(dirname "$0")/common.sh"
once from_npm hexo@7.3.0 hexo-generator-index@4.0.0 hexo-renderer-marked@7.0.1 hexo-theme-icarus@6.1.1 jquery@3.3.1 moment@2.22.2 clipboard@2.0.4 @fortawesome/fontawesome-free@6.0.0
# Its pages take these libraries from a CDN, so the site hosts them itself.
self_host() { mkdir -p public/lib; cp -r node_modules/{jquery,moment,clipboard,@fortawesome/fontawesome-free} public/lib; touch public/lib/fonts.css; }
once hexo_blog icarus 'version: 5.1.0
search: {type: insight}
widgets: []
plugins: {}
providers: {cdn: "/lib/${ package }/${ filename }", fontcdn: "/lib/fonts.css?${ fontname }", iconcdn: /lib/fontawesome-free/css/all.css}'
once self_host
serve_folder public
