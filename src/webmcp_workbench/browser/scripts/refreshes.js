// Whether the page gives way to another within so many seconds.
(/** @type {number} */ seconds) => {
  const asked = document.querySelector("meta[http-equiv=refresh i]")?.getAttribute("content") ?? "";
  return Number(asked.match(/^\s*(\d+)[\d.]*\s*[;,]\s*\S/)?.[1]) <= seconds;
};
