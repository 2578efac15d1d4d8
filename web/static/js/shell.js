/**
 * @param {HTMLElement} _root
 * @param {ReturnType<typeof import("./connection/connect.js").connect>} _connection
 */
export function mountShell(_root, _connection) {}
