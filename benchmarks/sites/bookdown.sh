#!/usr/bin/env bash
# A bookdown book in its GitBook style, from conda-forge.
source "$(dirname "$0")/common.sh"
once from_conda r-bookdown=0.46 pandoc=3.12.1
once from_npm fuse.js@6.4.6
chapter() { printf '\n# %s {#%s}\n\n%s\n' "$2" "$1" "$3"; }
build() {
  mkdir -p book; { printf -- '---\ntitle: Coffee handbook\n---\n# Preface {-}\n\nGuides for the home barista.\n'; each_article chapter; } > book/index.Rmd
  cd book; micromamba run -p "$W/env" Rscript -e 'bookdown::render_book("index.Rmd", bookdown::gitbook(), quiet = TRUE)'
}
once build
# Its pages take Fuse.js from a CDN, so the site hosts it itself.
self_host() { cp node_modules/fuse.js/dist/fuse.min.js book/_book/libs; sed -i 's#https://cdn.jsdelivr.net/npm/fuse.js@6.4.6/dist#libs#' book/_book/*.html; }
once self_host
serve_folder book/_book
