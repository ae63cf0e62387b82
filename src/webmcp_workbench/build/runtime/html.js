import { fail } from "./core.js";
import { matching } from "./data.js";
import { request } from "./http.js";
import { link, wholeNumber } from "./output.js";
import { oneLine, parseHtml, shortened, textOf } from "./text.js";

/**
 * One address may serve both a page and data, and would answer a plain request with the data.
 * @param {Call} call
 * @param {string} address
 * @param {RequestOptions} options
 */
export async function requestPage(call, address, options) {
  const headers = new Headers(options.headers);
  if (!headers.has("Accept")) headers.set("Accept", "text/html,*/*;q=0.8");
  await request(call, address, { ...options, headers });
}

/**
 * Some sites send their page for no results with status 404.
 * @param {Call} call
 * @param {string} address
 * @param {RequestOptions} options
 */
export async function requestResults(call, address, options) {
  await requestPage(call, address, options).catch((error) => {
    if (call.response?.status !== 404) throw error;
  });
}

/**
 * Parses the response, in the encoding that it declares.
 * @param {Call} call
 */
export async function readHtml(call) {
  const declared = `${call.response.headers.get("Content-Type")} ${call.text.slice(0, 1024)}`;
  const encoding = matching(declared, "charset=[\"']?([\\w-]+)") ?? document.characterSet;
  try {
    call.text = new TextDecoder(encoding).decode(await call.body.arrayBuffer());
  } catch {
    // There is no such encoding, so the text stays as UTF-8.
  }
  // Outside a table, the parser would drop a fragment's rows and cells.
  call.data = parseHtml(/^\s*<t(r|body)\b/i.test(call.text) ? `<table>${call.text}` : call.text);
  const base = matching(call.text, "<base\\s[^>]*href=[\"']([^\"']+)");
  if (base) call.url = link(call, base) ?? call.url;
}

/**
 * @param {Call} call
 * @param {string} address
 * @param {boolean} cookies
 * @returns {Promise<Document>}
 */
export async function fetchPage(call, address, cookies) {
  const visit = { ...call, doubt: "" };
  await requestPage(visit, address, { credentials: cookies ? "include" : "omit", cache: "no-store" });
  await readHtml(visit);
  call.url = visit.url;
  call.page = visit.response.url;
  return visit.data;
}

/**
 * One value from the elements of a row.
 * @param {Call} call
 * @param {Element[]} row
 * @param {Extraction} extraction
 */
export function extract(call, row, { selector, attribute, remove, match, all, address }) {
  if (address) return call.response?.url ?? location.href;
  const elements = selector
    ? row.flatMap((part) => [...(part.matches(selector) ? [part] : []), ...part.querySelectorAll(selector)])
    : row;
  let values = elements.map((element) =>
    attribute
      ? element.getAttribute(attribute)
      : oneLine(textOf(remove ? without(element, remove) : element)),
  );
  if (!selector && !attribute) values = [oneLine(values.join(" "))];
  const found = values
    .map((value) => (value !== null && match ? matching(value, match) : value))
    .filter((value) => typeof value === "string")
    .map((value) =>
      !match && /^(data-)?(href|src|ur[il])$/.test(attribute ?? "") ? link(call, value) : value,
    );
  return all ? (found.length ? found : undefined) : (found.find(Boolean) ?? found[0]);
}

/**
 * @param {Element} element
 * @param {string} selector
 */
export function without(element, selector) {
  const copy = /** @type {Element} */ (element.cloneNode(true));
  if (element.matches(selector) && !element.querySelector(selector)) copy.replaceChildren();
  for (const part of copy.querySelectorAll(selector)) part.replaceWith(" ");
  return copy;
}

/**
 * @param {Call} call
 * @param {Element[][]} rows
 * @param {Record<string, Extraction>} fields
 */
export function extractFields(call, rows, fields) {
  const columns = Object.entries(fields).map(([name, extraction]) => {
    const values = rows.map((row) => extract(call, row, extraction));
    if (rows.length && !extraction.optional && values.every((value) => value === undefined)) {
      fail(`The field "${name}" matches nothing in: ${shortened(oneLine(rows[0][0].outerHTML), 400)}`);
    }
    return { name, values };
  });
  return rows.map((_, row) => Object.fromEntries(columns.map(({ name, values }) => [name, values[row]])));
}

/**
 * @param {Call} call
 * @param {Record<string, Extraction>} fields
 */
export function extractRecord(call, fields) {
  call.data = extractFields(call, [[call.data.documentElement]], fields)[0];
}

/**
 * @param {Call} call
 * @param {RowsSpec} spec
 */
export function extractRows(call, { rows, siblings, fields, total, more, empty, single }) {
  /** @type {Document} */
  const page = call.data;
  const whole = [page.documentElement];
  if (single && call.response?.redirected && page.querySelector(single.selector)) {
    Object.assign(call, { data: extractFields(call, [whole], single.fields), total: 1, more: false });
    return;
  }
  const starts = new Set(page.querySelectorAll(rows));
  const found = [...starts].map((start) => {
    const row = [start];
    for (
      let next = start.nextElementSibling;
      siblings && next && !starts.has(next);
      next = next.nextElementSibling
    ) {
      row.push(next);
    }
    return row;
  });
  // Many sites fill an empty results page with suggestions that look like results.
  const none = empty && extract(call, whole, empty) !== undefined;
  if (!none && call.response?.status === 404) fail("The site answered with status 404.");
  if (empty && !none && !found.length) {
    fail(
      `The page has no rows, nor its sign of no results. It says: ${shortened(oneLine(textOf(page.body)), 300)}`,
    );
  }
  call.data = none ? [] : extractFields(call, found, fields);
  if (total)
    call.total = wholeNumber(
      extract(call, whole, total)
        ?.match(/\d+([,.'\s]\d{3})*/)?.[0]
        .replace(/\D/g, ""),
    );
  if (more) call.more = extract(call, whole, more) !== undefined;
}
