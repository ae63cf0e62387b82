#!/usr/bin/env bash
# A Jingo wiki.
source "$(dirname "$0")/common.sh"
once from_npm jingo@1.9.7
page() { markdown_page wiki "$@"; echo "* [$2](/wiki/$1)" >> wiki/Home.md; }
build() {
  rm -rf wiki; markdown_page wiki Home 'Coffee wiki' ''; each_article page
  cd wiki; git init -q -b master; git add .; git -c user.name=Barista -c user.email=barista@example.invalid commit -q -m 'Add the guides'
}
once build
cat > config.yaml <<YAML
application: {title: Coffee wiki, repository: "$W/wiki", remote: "", docSubdir: "", secret: benchmark}
authentication: {google: {enabled: false}, local: {enabled: true, accounts: [{username: barista, passwordHash: none, email: barista@example.invalid}]}}
server: {hostname: 127.0.0.1, port: $PORT}
YAML
NW_ADDR=127.0.0.1 exec node node_modules/jingo/jingo -c config.yaml
