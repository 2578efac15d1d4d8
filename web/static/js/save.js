/**
 * Hands a text to the browser as a download.
 * @param {string} name
 * @param {string} text
 */
export function save(name, text) {
  // To a type that it knows, a browser may add that type's extension.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
