// The Worker: it hands each shared room to a Durable Object of its own, and the rest to the static site.
import { json, newToken, noRoom, ROOM_API, ROOM_PAGE, roomOf } from "./http.js";

export { Room } from "./room.js";

/**
 * @typedef {{fetch: (request: Request | string) => Promise<Response>}} Service
 * @typedef {{ASSETS: Service, ROOMS: {getByName: (id: string) => Service}}} Env
 */

export default {
  /**
   * @param {Request} request
   * @param {Env} env
   */
  async fetch(request, env) {
    const { pathname, host } = new URL(request.url);
    const id = pathname.match(ROOM_PAGE)?.[2] ?? pathname.match(ROOM_API)?.[1];
    if (!id && !pathname.startsWith("/api/")) return env.ASSETS.fetch(request);
    const origin = request.headers.get("Origin");
    if (origin && URL.parse(origin)?.host !== host) {
      return new Response("mqlab takes no requests from pages of another origin.\n", { status: 403 });
    }
    if (id) return env.ROOMS.getByName(id).fetch(request);
    if (pathname !== "/api/rooms" || request.method !== "POST") return noRoom();
    const token = newToken();
    return json(200, JSON.stringify({ room: await roomOf(token), token }));
  },
};
