#!/usr/bin/env bash
# Nextra with its docs theme, exported as files.
source "$(dirname "$0")/common.sh"
once from_npm nextra@4.6.1 nextra-theme-docs@4.6.1 next@15.5 react@19.1 react-dom@19.1 pagefind@1.4.0 zod@4.1.12 typescript@5.9
page() { markdown_page "app/$1" page "$2" "$3"; }
build() {
  each_article page; markdown_page app page 'Coffee handbook' '[Start here](/cafe)'
  echo 'import nextra from "nextra"; export default nextra({})({ output: "export", trailingSlash: true, images: { unoptimized: true } });' > next.config.mjs
  echo 'export { useMDXComponents } from "nextra-theme-docs";' > mdx-components.js
  cat > app/layout.jsx <<'JS'
import { Layout, Navbar } from 'nextra-theme-docs';
import { Head } from 'nextra/components';
import { getPageMap } from 'nextra/page-map';
import 'nextra-theme-docs/style.css';
export default async function Root({ children }) {
  return <html lang="en" dir="ltr" suppressHydrationWarning><Head /><body>
    <Layout navbar={<Navbar logo={<b>Coffee handbook</b>} />} pageMap={await getPageMap()}>{children}</Layout></body></html>;
}
JS
  NEXT_TELEMETRY_DISABLED=1 node_modules/.bin/next build; node_modules/.bin/pagefind --site out --output-subdir _pagefind
}
once build
serve_folder out
