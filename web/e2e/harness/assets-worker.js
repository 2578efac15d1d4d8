// Stands in for Cloudflare's static assets, which are no part of workerd. Its disk service has no types and no index.
const TYPES = { html: "text/html", js: "text/javascript", css: "text/css", svg: "image/svg+xml" };

export default {
  async fetch(request, { FILES }) {
    const path = new URL(request.url).pathname.replace(/\/$/, "/index.html");
    const { body, status } = await FILES.fetch(`http://files${path}`);
    const type = TYPES[path.split(".").at(-1)] ?? "application/octet-stream";
    return new Response(body, { status, headers: { "Content-Type": type } });
  },
};
