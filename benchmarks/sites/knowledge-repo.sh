#!/usr/bin/env bash
# Airbnb's Knowledge Repo.
source "$(dirname "$0")/common.sh"
PYTHON=3.9
once from_pypi knowledge-repo==0.9.3 'setuptools<80' ldap3==2.9.1 nbconvert==7.17.2 nbformat==5.10.4 requests-oauthlib==2.0.0
export KNOWLEDGE_REPO=$W/repo
post() {
  printf -- '---\ntitle: "%s"\nauthors: [barista]\ntags: [guides]\ncreated_at: 2024-01-01\ntldr: "%s"\n---\n%s\n' "$2" "$3" "$3" > "drafts/$1.md"
}
build() {
  rm -rf repo; mkdir -p drafts; each_article post
  # Its pages report to Google Analytics, and take a font from Google.
  sed -i -E 's#https://(www.googletagmanager|fonts.googleapis).com/[^"'\'']*#data:,#' venv/lib/python3.9/site-packages/knowledge_repo/app/templates/base.html
  venv/bin/python -c '
from pathlib import Path
from knowledge_repo import KnowledgePost, KnowledgeRepository
repo = KnowledgeRepository.create_for_uri(f"file://{Path.cwd()}/repo")
for draft in Path("drafts").iterdir():
    path = f"guides/{draft.stem}.kp"
    repo.add(KnowledgePost.from_file(str(draft)), path=path); repo.submit(path); repo.accept(path); repo.publish(path)'
}
once build
exec venv/bin/python -c '
import sys
from knowledge_repo import KnowledgeRepository
from knowledge_repo.app.index import update_index
app = KnowledgeRepository.for_uri(f"file://{sys.argv[1]}/repo").get_app(db_uri=f"sqlite:///{sys.argv[1]}/index.db", SECRET_KEY="benchmark", INDEXING_ENABLED=False)
app.config["INDEXING_ENABLED"] = True
with app.test_request_context():
    update_index(check_timeouts=False, force=True)
app.run("127.0.0.1", int(sys.argv[2]))' "$W" "$PORT"
