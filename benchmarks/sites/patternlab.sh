#!/usr/bin/env bash
# Pattern Lab, with a pattern for each article.
source "$(dirname "$0")/common.sh"
once from_npm @pattern-lab/core@6.1.0 @pattern-lab/engine-handlebars@6.1.0 @pattern-lab/uikit-workshop@6.1.0
pattern() { printf '<h1>%s</h1><p>%s</p>\n' "$2" "$3" > "source/_patterns/guides/coffee/$(sed -E 's/é|è/e/g; s/[^A-Za-z0-9]+/-/g' <<< "${2,,}").hbs"; }
build() {
  mkdir -p source/{_patterns/guides/coffee,_meta,_data,_annotations,js,css,images,fonts}; touch source/{favicon.ico,css/{style,pattern-scaffolding}.css}; each_article pattern; echo '{}' > source/_data/data.json
  echo '<!DOCTYPE html><html><head><meta charset="UTF-8"><title>Coffee patterns</title>{{{ patternLabHead }}}</head><body>' > source/_meta/_head.hbs
  echo '{{{ patternLabFoot }}}</body></html>' > source/_meta/_foot.hbs
  node -e 'const lab = require("@pattern-lab/core"); lab(lab.getDefaultConfig()).build({cleanPublic: true})'
}
once build
serve_folder public
