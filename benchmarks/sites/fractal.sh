#!/usr/bin/env bash
# A Fractal component library, with a component for each article.
source "$(dirname "$0")/common.sh"
once from_npm @frctl/fractal@1.5.15
component() { echo "<p>$3</p>" > "components/$1.hbs"; printf '{"label": "%s", "title": "%s"}\n' "$2" "$2" > "components/$1.config.json"; }
build() {
  mkdir -p components; each_article component; markdown_page docs index 'Coffee handbook' 'Pick a component.'
  echo 'const fractal = module.exports = require("@frctl/fractal").create(); fractal.set("project.title", "Coffee handbook");
    fractal.components.set("path", `${__dirname}/components`); fractal.docs.set("path", `${__dirname}/docs`); fractal.web.set("builder.dest", `${__dirname}/site`);' > fractal.config.js
  node_modules/.bin/fractal build
}
once build
serve_folder site
