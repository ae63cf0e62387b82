#!/usr/bin/env bash
# pygeoapi, with the articles as a catalogue of records.
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_pypi pygeoapi==0.24.0
once from_npm bootstrap@5.1.3 leaflet@1.3.1 leaflet.markercluster@1.5.3 leaflet-draw@1.0.4
export PYGEOAPI_CONFIG=$W/config.yml PYGEOAPI_OPENAPI=$W/openapi.yml
cat > config.yml <<YAML
server: {bind: {host: 127.0.0.1, port: $PORT}, url: "http://127.0.0.1:$PORT", mimetype: application/json, encoding: utf-8, languages: [en-US],
  limits: {default_items: 10, max_items: 50}, map: {url: /static/img/pygeoapi.png, attribution: None}}
logging: {level: ERROR}
metadata:
  identification: {title: Coffee catalogue, description: Guides to brewing, keywords: [coffee], keywords_type: theme, terms_of_service: None, url: /}
  license: {name: CC0, url: /}
  provider: {name: Baristas, url: /}
  contact: {name: Barista, email: barista@example.invalid, url: /}
resources:
  guides: {type: collection, title: Guides, description: Guides to brewing, keywords: [coffee], links: [], extents: {spatial: {bbox: [-180, -90, 180, 90]}},
    providers: [{type: record, name: TinyDBCatalogue, data: "$W/guides.json", id_field: externalId, time_field: created, title_field: title}]}
YAML
build() {
  # Its pages take these libraries from a CDN, so the site hosts them itself.
  app=$(echo venv/lib/*/site-packages/pygeoapi); cp -r node_modules "$app/static"
  find "$app/templates" -name '*.html' -exec sed -i -E 's#https://unpkg.com/([a-z.-]+)(@[0-9.]+)?/#/static/node_modules/\1/#' {} +
  python3 - > guides.json <<'PY'
import json
rows = [line.strip().split("|") for line in open("articles.txt", encoding="utf-8")]
print(json.dumps({"_default": {n: {"id": slug, "type": "Feature", "geometry": {"type": "Point", "coordinates": [n, 45]}, "links": [],
    "properties": {"type": "dataset", "title": title, "description": body, "created": "2024-01-01", "_metadata-anytext": f"{title} {body}"}}
    for n, (slug, title, body) in enumerate(rows, 1)}}))
PY
  venv/bin/pygeoapi openapi generate config.yml --output-file openapi.yml
}
once build
exec venv/bin/flask --app pygeoapi.flask_app:APP run --host 127.0.0.1 --port "$PORT"
