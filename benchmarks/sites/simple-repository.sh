#!/usr/bin/env bash
# simple-repository-browser, over a folder that has a package for each article.
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_pypi simple-repository-browser==0.12.1
build() {
  python3 - <<'PY'
import os, zipfile
for line in open("articles.txt", encoding="utf-8"):
    slug, title, body = line.strip().split("|"); name = slug.replace("-", "_"); os.makedirs(f"packages/{slug}", exist_ok=True)
    with zipfile.ZipFile(f"packages/{slug}/{name}-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}-1.0.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {slug}\nVersion: 1.0\nSummary: {title}\n\n{body}\n")
PY
}
once build
exec venv/bin/simple-repository-browser --host 127.0.0.1 --port "$PORT" --cache-dir "$W/cache" --no-popular-project-crawl "$W/packages"
