#!/usr/bin/env bash
# Swagger UI with its filter on, and a tag for each article.
source "$(dirname "$0")/common.sh"
once from_npm swagger-ui-dist@5.35.0
build() {
  rm -rf site; cp -r node_modules/swagger-ui-dist site
  sed -i 's#url: "https://[^"]*"#url: "openapi.json", filter: true, validatorUrl: null#' site/swagger-initializer.js
  python3 - > site/openapi.json <<'PY'
import json
rows = [line.strip().split("|") for line in open("articles.txt", encoding="utf-8")]
paths = {f"/{slug}": {"get": {"tags": [title], "summary": body, "responses": {"200": {"description": "The guide"}}}} for slug, title, body in rows}
print(json.dumps({"openapi": "3.0.3", "info": {"title": "Coffee API", "version": "1"}, "paths": paths}))
PY
}
once build
serve_folder site
