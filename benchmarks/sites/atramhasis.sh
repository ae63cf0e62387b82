#!/usr/bin/env bash
# Atramhasis, a thesaurus, with the articles as concepts.
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_pypi atramhasis==4.0.0 waitress==3.0.2
# The stock registry also asks the Getty's vocabularies, so this one has only the database's.
cat > thesaurus.py <<'PY'
import atramhasis.skos, skosprovider.registry
def registry(request):
    providers = skosprovider.registry.Registry(instance_scope="threaded_thread")
    atramhasis.skos.register_providers_from_db(providers, request.db)
    return providers
def app():
    return atramhasis.main({}, **{"sqlalchemy.url": "sqlite:///db.sqlite3", "skosprovider.skosregistry_factory": "thesaurus.registry",
        "atramhasis.dump_location": "dumps", "atramhasis.session_factory.secret": "benchmark", "layout.focus_conceptschemes": "GUIDES",
        "pyramid.default_locale_name": "en", "available_languages": "en", "jinja2.directories": "atramhasis:templates"})
PY
build() {
  rm -f db.sqlite3; venv/bin/python - <<'PY'
from atramhasis.data.models import Base
from atramhasis.scripts.initializedb import import_provider
from skosprovider.providers import DictionaryProvider
from skosprovider_sqlalchemy import models
from sqlalchemy import create_engine, orm
engine = create_engine("sqlite:///db.sqlite3"); models.Base.metadata.create_all(engine); Base.metadata.create_all(engine)
concepts = [{"id": n, "labels": [{"type": "prefLabel", "language": "en", "label": title}], "notes": [{"type": "scopeNote", "language": "en", "note": body}]}
    for n, (_, title, body) in enumerate((line.strip().split("|") for line in open("articles.txt", encoding="utf-8")), 1)]
with orm.Session(engine) as session:
    models.Initialiser(session).init_all()
    import_provider(DictionaryProvider({"id": "GUIDES"}, concepts), session, models.ConceptScheme(id=1, uri="urn:x-coffee:guides", labels=[models.Label("Guides", "prefLabel", "en")]))
    session.commit()
PY
}
once build
exec venv/bin/waitress-serve --listen "127.0.0.1:$PORT" --call thesaurus:app
