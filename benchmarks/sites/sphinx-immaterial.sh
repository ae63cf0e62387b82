#!/usr/bin/env bash
# Sphinx with the Immaterial theme.
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_pypi sphinx==8.2.3 sphinx-immaterial==0.13.9
page() { printf '%s\n%s\n\n%s\n' "$2" "${2//?/=}" "$3" > "docs/$1.rst"; }
build() {
  mkdir -p docs; each_article page; page index 'Coffee handbook' $'.. toctree::\n   :glob:\n\n   *'
  echo 'project = "Coffee handbook"; extensions = ["sphinx_immaterial"]; html_theme = "sphinx_immaterial"; html_theme_options = {"font": False}' > docs/conf.py
  venv/bin/sphinx-build -q docs site
}
once build
serve_folder site
