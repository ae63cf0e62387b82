#!/usr/bin/env bash
# MarkBind, with a search bar in its layout.
source "$(dirname "$0")/common.sh"
once from_npm markbind-cli@6.3.1
page() { printf '<frontmatter>\n  title: "%s"\n</frontmatter>\n\n# %s\n\n%s\n' "$2" "$2" "$3" > "docs/$1.md"; echo "* [$2]($1.html)" >> docs/index.md; }
build() {
  rm -rf docs; mkdir -p docs/_markbind/layouts; markdown_page docs index 'Coffee handbook' ''; each_article page
  echo '{"baseUrl": "", "titlePrefix": "", "pages": [{"glob": "*.md"}]}' > docs/site.json
  cat > docs/_markbind/layouts/default.md <<'MD'
<header sticky>
  <navbar type="dark">
    <a slot="brand" href="/index.html" class="navbar-brand">Coffee handbook</a>
    <li slot="right"><form class="navbar-form"><searchbar :data="searchData" placeholder="Search" :on-hit="searchCallback" menu-align-right></searchbar></form></li>
  </navbar>
</header>
<div id="flex-body"><div id="content-wrapper">

{{ content }}
</div></div>
MD
  cd docs; ../node_modules/.bin/markbind build
}
once build
serve_folder docs/_site
