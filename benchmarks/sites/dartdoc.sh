#!/usr/bin/env bash
# dartdoc, with a function for each article.
source "$(dirname "$0")/common.sh"
once from_conda dart-sdk=3.12.1
function_for() { printf '/// %s.\n///\n/// %s\nvoid %s() {}\n\n' "$2" "$3" "${1/-/}" >> handbook/lib/handbook.dart; }
build() {
  rm -rf handbook; mkdir -p handbook/lib; each_article function_for; markdown_page handbook README 'Coffee handbook' 'Notes from the bar.'
  echo 3.12.1 > env/version # conda-forge's build leaves this file out.
  cd handbook; echo '{name: handbook, environment: {sdk: ^3.0.0}}' > pubspec.yaml; export HOME=$W
  ../env/bin/dart --suppress-analytics pub get --offline; ../env/bin/dart --suppress-analytics doc
}
once build
serve_folder handbook/doc/api
