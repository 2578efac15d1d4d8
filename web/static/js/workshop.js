/**
 * @param {HTMLElement} _root
 * @param {ReturnType<typeof import("./connection/connect.js").connect>} _connection
 */
export function mountWorkshop(_root, _connection) {}
