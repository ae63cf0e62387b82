import { fail } from "./core.js";
import { readHtml, requestPage } from "./html.js";
import { sizeOf } from "./output.js";
import { oneLine, shortened } from "./text.js";

/**
 * Sends no cookies, so it can neither read an account page nor trigger a log-out link.
 * @param {Call} call
 * @param {string} address
 * @param {{selector?: string, remove?: string, within?: string}} options
 */
export async function readPage(call, address, { selector, remove, within }) {
  /** @param {string} candidate */
  const checkPlace = (candidate) => {
    const { pathname } = new URL(candidate, location.href);
    if (within && (!pathname.startsWith(within) || /%2f|%5c/i.test(pathname))) {
      fail(`Only pages under ${within} can be read.`);
    }
  };
  checkPlace(address);
  await requestPage(call, address, { credentials: "omit" });
  const { url, headers } = call.response;
  checkPlace(url);
  const type = headers.get("Content-Type") ?? "text/html";
  if (/^text\/(plain|markdown)/.test(type)) {
    call.data = { url, text: call.text };
    return;
  }
  if (!type.includes("html")) fail(`This is not a page of text, but ${type}.`);
  await readHtml(call);
  /** @type {Document} */
  const page = call.data;
  const main = selector ? page.querySelector(selector) : mainContent(page);
  if (!main) fail(`Nothing on this page matches "${selector}".`);
  const furniture = "nav, aside, footer, select, button, dialog, style, noscript, svg, [hidden], .headerlink";
  const roles = "[role=navigation], [role=search], [role=contentinfo], [role=banner], [aria-hidden=true]";
  const unwanted = ["body > header", furniture, roles].concat(remove ?? []);
  for (const element of main.querySelectorAll(unwanted.join())) element.remove();
  const text = paragraphs(main)
    .replace(/ *\n[ \n]*/g, "\n")
    .replaceAll("\0", " ")
    .trim();
  if (!text) fail("This page has no text until its scripts run. Open it instead.");
  call.data = { title: shortened(oneLine(page.title), 100), url, text };
}

/** @param {Document} page */
export function mainContent(page) {
  const articles = page.querySelectorAll("article");
  const main = page.querySelector("main, [role=main]");
  return main ?? (articles.length === 1 ? articles[0] : page.querySelector("#content, #main")) ?? page.body;
}

/**
 * Text with a line for each block. Spaces in code are written as \0, which HTML cannot hold, to outlast trimming.
 * @param {Node} node
 * @returns {string}
 */
export function paragraphs(node) {
  if (node instanceof Text) return node.data.replace(/\s+/g, " ");
  const tag = node.nodeName;
  if (tag === "PRE") return `\n${node.textContent?.replace(/[ \t]/g, "\0")}\n`;
  const text = [...node.childNodes].map(paragraphs).join("");
  if (/^H\d$/.test(tag)) return `\n${"#".repeat(Number(tag[1]))} ${oneLine(text)}\n`;
  if (tag === "LI") return `\n- ${text.trim()}\n`;
  if (/^T[DH]$/.test(tag)) return `${text.trim()} | `;
  return /^(P|DIV|BR|TR|D[DT]|SECTION|ARTICLE|HEADER|BLOCKQUOTE|FIGURE|SUMMARY)$/.test(tag)
    ? `\n${text}\n`
    : text;
}

/**
 * The part of the text that starts at an offset and fits the budget, ending between words where it can.
 * @param {Call} call
 * @param {number} offset
 * @param {number} budget
 */
export function takePart(call, offset, budget) {
  const { text, ...about } = call.data;
  if (offset && offset >= text.length) fail(`The text has only ${text.length} characters.`);
  /** @param {number} end */
  const reply = (end) => ({
    ...about,
    text: text.slice(offset, end),
    total: text.length,
    next_offset: end < text.length ? end : undefined,
  });
  let end = Math.min(text.length, offset + budget);
  while (end > offset + 50 && sizeOf(reply(end)) > budget) end -= 10;
  if (end < text.length) {
    const gap = Math.max(text.lastIndexOf(" ", end - 1), text.lastIndexOf("\n", end - 1)) + 1;
    if (gap > offset && gap > end - 80) end = gap;
    else if (/[\udc00-\udfff]/.test(text[end])) end--;
  }
  call.data = reply(end);
}
