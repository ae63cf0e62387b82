#!/usr/bin/env bash
# GI-Docgen, GNOME's API reference, with a function for each article.
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_pypi gi-docgen==2026.1
entry() {
  local name; name=$(sed 's/é/e/; s/è/e/; s/[^A-Za-z0-9]\+/_/g' <<< "${2,,}")
  printf '<function name="%s" c:identifier="coffee_%s"><doc xml:space="preserve" filename="coffee.c" line="1">%s</doc><return-value transfer-ownership="none"><type name="none" c:type="void"/></return-value></function>\n' "$name" "$name" "$3"
}
build() {
  cat > Coffee-1.0.gir <<XML
<repository version="1.2" xmlns="http://www.gtk.org/introspection/core/1.0" xmlns:c="http://www.gtk.org/introspection/c/1.0">
<namespace name="Coffee" version="1.0" c:identifier-prefixes="Coffee" c:symbol-prefixes="coffee">$(each_article entry)</namespace></repository>
XML
  printf '[library]\nversion = "1.0"\ndescription = "Coffee handbook"\nsearch_index = true\n' > coffee.toml
  venv/bin/gi-docgen generate -q -C coffee.toml --no-namespace-dir --output-dir site Coffee-1.0.gir
}
once build
serve_folder site
