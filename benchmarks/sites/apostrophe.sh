#!/usr/bin/env bash
# ApostropheCMS with its search page, and a page for each article. MongoDB from conda-forge.
source "$(dirname "$0")/common.sh"
once from_conda 'mongodb=8.0.*'
once from_npm apostrophe@4.32.2
db_port=$(free_port); mkdir -p db views modules/{@apostrophecms/home-page,guide-page}/views
export PORT ADDRESS=127.0.0.1 APOS_MONGODB_URI=mongodb://127.0.0.1:$db_port/coffee NODE_ENV=production APOS_RELEASE_ID=1 APOS_SESSION_SECRET=benchmark
setpriv --pdeathsig TERM env/bin/mongod --dbpath db --bind_ip 127.0.0.1 --port "$db_port" --nounixsocket >db.log &
echo '{% extends data.outerLayout %}{% block beforeMain %}<nav><a href="/">Coffee handbook</a> <a href="/search">Search</a></nav>{% endblock %}' > views/layout.html
echo '{% extends "layout.html" %}{% block main %}{% for page in data.home._children %}<p><a href="{{ page._url }}">{{ page.title }}</a></p>{% endfor %}{% endblock %}' > modules/@apostrophecms/home-page/views/page.html
echo '{% extends "layout.html" %}{% block main %}<h1>{{ data.page.title }}</h1><p>{{ data.page.body }}</p>{% endblock %}' > modules/guide-page/views/page.html
cat > app.js <<'JS'
require('apostrophe')({ root: module, shortName: 'coffee', modules: {
  '@apostrophecms/page': { options: { types: [{ name: 'guide-page', label: 'Guide' }, { name: '@apostrophecms/home-page', label: 'Home' }],
    park: [{ parkedId: 'search', type: '@apostrophecms/search', slug: '/search', title: 'Search' }] } },
  '@apostrophecms/search': { options: { filters: [{ name: 'guide-page', label: 'Guides' }] } },
  'guide-page': { extend: '@apostrophecms/page-type', fields: { add: { body: { type: 'string', label: 'Body' } } },
    tasks: (self) => ({ fill: { async task() {
      for (const line of require('fs').readFileSync('articles.txt', 'utf8').trim().split('\n')) {
        const [slug, title, body] = line.split('|'), req = self.apos.task.getReq({ mode: 'draft' });
        await self.publish(req, await self.apos.page.insert(req, '_home', 'lastChild', { ...self.newInstance(), slug: `/${slug}`, title, body }));
      } } } }) } } });
JS
build() { node app @apostrophecms/migration:migrate; node app @apostrophecms/asset:build; node app guide-page:fill; }
once build
exec node app
