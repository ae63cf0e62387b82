#!/usr/bin/env bash
# An Allure report, with a test for each article.
source "$(dirname "$0")/common.sh"
once from_npm allure@3.18.0
result() {
  printf '{"uuid": "%s", "fullName": "%s", "name": "%s", "description": "%s", "status": "passed", "start": 1700000000000, "stop": 1700000001000}\n' \
    "$1" "$1" "$2" "$3" > "results/$1-result.json"
}
build() { mkdir -p results; each_article result; ALLURE_NO_ANALYTICS=true node_modules/.bin/allure generate results --output site --name 'Coffee checks'; }
once build
serve_folder site
