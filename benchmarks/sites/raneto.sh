#!/usr/bin/env bash
# A Raneto knowledge base.
source "$(dirname "$0")/common.sh"
once from_npm raneto@0.18.1 @raneto/theme-default@0.9.1
page() { printf -- '---\nTitle: "%s"\n---\n%s\n' "$2" "$3" > "pages/guides/$1.md"; }
mkdir -p pages/guides; each_article page
cat > server.mjs <<'JS'
import raneto from './node_modules/raneto/app/index.js';
import stock from './node_modules/raneto/config/config.js';
const theme_dir = `${import.meta.dirname}/node_modules/@raneto/theme-default`;
raneto({ ...stock, site_title: 'Coffee handbook', content_dir: `${import.meta.dirname}/pages`, theme_dir, public_dir: `${theme_dir}/dist/public`,
  allow_editing: false, authentication: false, authentication_for_edit: false, secret: crypto.randomUUID() }).listen(process.argv[2], '127.0.0.1');
JS
exec node server.mjs "$PORT"
