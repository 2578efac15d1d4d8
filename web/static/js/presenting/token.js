const IN_LINK = /^#presenter=(\w{1,64})$/;

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`mqlab:${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {boolean} false if storage is full or turned off
 */
export function remember(name, text) {
  try {
    localStorage.setItem(`mqlab:${name}`, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Returns the presenter's token, if this browser has it. One in the address leaves it at once, since it may be on a projector.
 * @param {string} room
 */
export function takeToken(room) {
  addEventListener("hashchange", () => IN_LINK.test(location.hash) && location.reload());
  const given = location.hash.match(IN_LINK)?.[1];
  if (given) history.replaceState(history.state, "", location.pathname + location.search);
  return given ?? recall(`presenter:${room}`);
}
