#!/usr/bin/env bash
# VuePress 2 with the Plume theme.
source "$(dirname "$0")/common.sh"
once from_npm vuepress@2.0.0-rc.30 @vuepress/bundler-vite@2.0.0-rc.30 vuepress-theme-plume@1.0.0-rc.201
post() { printf -- '---\ntitle: "%s"\n---\n%s\n' "$2" "$3" > "docs/blog/$1.md"; }
build() {
  mkdir -p docs/{.vuepress,blog}; each_article post; npm pkg set type=module
  printf -- '---\npageLayout: home\nconfig: [{type: posts}]\n---\n' > docs/README.md
  cat > docs/.vuepress/config.js <<'JS'
import { viteBundler } from "@vuepress/bundler-vite";
import { plumeTheme } from "vuepress-theme-plume";
export default { title: "Coffee blog", lang: "en-US", bundler: viteBundler(),
  theme: plumeTheme({ collections: [{ type: "post", dir: "blog", title: "Blog" }], search: { provider: "local" }, plugins: { git: false } }) };
JS
  node_modules/.bin/vuepress build docs
}
once build
serve_folder docs/.vuepress/dist
