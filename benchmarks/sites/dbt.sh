#!/usr/bin/env bash
# The documentation site of a dbt project, with a model for each article.
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_pypi dbt-core==1.10.13 dbt-duckdb==1.9.6
model() { echo 'select 1 as id' > "models/${1/-/_}.sql"; printf -- '- {name: %s, description: "%s. %s"}\n' "${1/-/_}" "$2" "$3" >> models/schema.yml; }
build() {
  mkdir -p models; printf 'version: 2\nmodels:\n' > models/schema.yml; each_article model
  echo '{name: coffee, profile: coffee, flags: {send_anonymous_usage_stats: false}}' > dbt_project.yml
  echo 'coffee: {target: dev, outputs: {dev: {type: duckdb, path: coffee.duckdb}}}' > profiles.yml
  venv/bin/dbt -q run; venv/bin/dbt -q docs generate
}
once build
serve_folder target
