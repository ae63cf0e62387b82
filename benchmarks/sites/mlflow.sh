#!/usr/bin/env bash
# MLflow's tracking server, with an experiment for each article.
source "$(dirname "$0")/common.sh"
PYTHON=3.13
once from_pypi mlflow==3.18.0
export MLFLOW_DISABLE_TELEMETRY=true MLFLOW_TRACKING_URI=sqlite:///$W/mlflow.db MLFLOW_SERVER_ENABLE_JOB_EXECUTION=false MLFLOW_MODEL_CATALOG_URI=
build() {
  rm -f mlflow.db; venv/bin/python -c '
import mlflow
for line in open("articles.txt", encoding="utf-8"):
    slug, title, body = line.strip().split("|")
    mlflow.create_experiment(title, tags={"mlflow.note.content": body})'
}
once build
exec venv/bin/mlflow server --backend-store-uri "$MLFLOW_TRACKING_URI" --host 127.0.0.1 --port "$PORT" --workers 1
