/** @typedef {string | false | 0 | undefined | null | Lines[]} Lines nested lines of code; what is false is left out */

/**
 * Joins lines, and indents them by the braces at their ends.
 * @param {Lines} lines
 * @param {string} indent
 */
export function layOut(lines, indent) {
  let depth = 0;
  return flatten(lines)
    .map((line) => {
      if (line.startsWith("}")) depth--;
      const text = line && indent.repeat(depth) + line;
      if (line.endsWith("{")) depth++;
      return `${text}\n`;
    })
    .join("");
}

/** @type {(lines: Lines) => string[]} */
const flatten = (lines) =>
  Array.isArray(lines) ? lines.flatMap(flatten) : typeof lines === "string" ? lines.split("\n") : [];

/**
 * The names in some code, outside its literals and comments. One that a dot follows is there with the dot too.
 * @param {Lines} lines
 */
export function namesIn(lines) {
  const words = flatten(lines).flatMap((line) => line.match(/"(?:\\.|[^"\\])*"|\/\/.*|\w+\.?/g) ?? []);
  return new Set(words.flatMap((word) => [word, word.replace(/\.$/, "")]));
}

/**
 * The declarations whose names the code uses.
 * @param {Record<string, string>} helpers
 * @param {Lines} lines
 * @returns {Lines}
 */
export function helpersFor(helpers, lines) {
  const names = namesIn(lines);
  return Object.entries(helpers).map(([name, text]) => names.has(name) && ["", text]);
}
