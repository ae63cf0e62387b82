#!/usr/bin/env bash
# Fumadocs on a Next.js server.
source "$(dirname "$0")/common.sh"
once from_npm fumadocs-ui@15.8.5 fumadocs-core@15.8.5 fumadocs-mdx@12.0.3 next@15.5 react@19.1 react-dom@19.1 typescript@5.9 @types/react@19.1 @types/node@22
export NEXT_TELEMETRY_DISABLED=1
page() { printf -- '---\ntitle: "%s"\n---\n%s\n' "$2" "$3" > "content/$1.mdx"; }
build() {
  mkdir -p content app/api/search 'app/[[...slug]]'; each_article page; page index 'Coffee handbook' 'Notes from the bar.'
  echo 'import { createMDX } from "fumadocs-mdx/next"; export default createMDX()({ typescript: { ignoreBuildErrors: true } });' > next.config.mjs
  echo 'import { defineDocs } from "fumadocs-mdx/config"; export const docs = defineDocs({ dir: "content" });' > source.config.ts
  echo 'import { loader } from "fumadocs-core/source"; import { docs } from "./.source/index.ts";
    export const source = loader({ baseUrl: "/", source: docs.toFumadocsSource() });' > pages-source.js
  echo 'import { createFromSource } from "fumadocs-core/search/server"; import { source } from "../../../pages-source";
    export const { GET } = createFromSource(source);' > app/api/search/route.js
  cat > app/layout.jsx <<'JS'
import { RootProvider } from 'fumadocs-ui/provider';
import { DocsLayout } from 'fumadocs-ui/layouts/docs';
import { source } from '../pages-source';
import 'fumadocs-ui/style.css';
export default function Root({ children }) {
  return <html lang="en" suppressHydrationWarning><body><RootProvider>
    <DocsLayout tree={source.pageTree} nav={{ title: 'Coffee handbook' }}>{children}</DocsLayout></RootProvider></body></html>;
}
JS
  cat > 'app/[[...slug]]/page.jsx' <<'JS'
import { DocsBody, DocsPage, DocsTitle } from 'fumadocs-ui/page';
import { notFound } from 'next/navigation';
import { source } from '../../pages-source';
export const generateStaticParams = () => source.generateParams();
export default async function Page({ params }) {
  const { title, body: Body } = (source.getPage((await params).slug) ?? notFound()).data;
  return <DocsPage><DocsTitle>{title}</DocsTitle><DocsBody><Body /></DocsBody></DocsPage>;
}
JS
  node_modules/.bin/next build
}
once build
exec node_modules/.bin/next start -H 127.0.0.1 -p "$PORT"
