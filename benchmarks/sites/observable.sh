#!/usr/bin/env bash
# Observable Framework, with its search switched on.
source "$(dirname "$0")/common.sh"
once from_npm @observablehq/framework@1.13.4
build() {
  each_article markdown_page src; markdown_page src index 'Coffee handbook' 'Notes from the bar.'
  echo 'export default { title: "Coffee handbook", root: "src", search: true, preserveExtension: true, globalStylesheets: [] };' > observablehq.config.js
  npm pkg set type=module; OBSERVABLE_TELEMETRY_DISABLE=true node_modules/.bin/observable build
}
once build
serve_folder dist
