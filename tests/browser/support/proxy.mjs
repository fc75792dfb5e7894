// A reverse proxy on loopback that mounts the server under a sub-path, and can hold up or lose its sockets' traffic.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { LAN_HOST } from "./browser.mjs";

/** Sends `site`'s visitors through a proxy from now on. */
export async function putBehindProxy(t, site, prefix = "/games/ttt/") {
  const upstream = { host: "127.0.0.1", port: site.server.port };
  const links = [];
  const paths = [];
  let isCut = false;
  const inside = ({ url }) => (url.startsWith(prefix) ? url.slice(prefix.length - 1) : null);

  const proxy = createServer((incoming, outgoing) => {
    const { method, headers } = incoming;
    paths.push(incoming.url);
    if (!inside(incoming)) return outgoing.writeHead(404).end();
    const forwarded = request(
      { ...upstream, method, headers, path: inside(incoming), agent: false },
      (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  proxy.on("upgrade", (incoming, page) => {
    paths.push(incoming.url);
    if (!inside(incoming) || isCut) return page.destroy();
    const server = connect(upstream);
    const headers = Object.entries(incoming.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    server.write(`GET ${inside(incoming)} HTTP/1.1\r\n${headers.join("")}\r\n`);
    page.on("error", () => server.destroy()).pipe(server);
    server.on("error", () => page.destroy()).pipe(page);
    links.push({ page, server });
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    for (const { page, server } of links) for (const socket of [page, server]) socket.destroy();
    proxy.close();
    proxy.closeAllConnections();
  });
  site.base = `http://${LAN_HOST}:${proxy.address().port}${prefix}`;

  return {
    paths,
    links,
    /** Holds up what the open sockets send to the server; gives the function that lets it through. */
    delay() {
      for (const { page, server } of links) page.unpipe(server);
      return () => {
        for (const { page, server } of links) page.pipe(server);
      };
    },
    /** Closes the open sockets and refuses new ones while `action` runs. */
    async whileCut(action) {
      site.outage = true;
      isCut = true;
      for (const { page, server } of links) for (const socket of [page, server]) socket.destroy();
      await action();
      isCut = false;
    },
    /** The open sockets go dead in both directions, and neither end is told. */
    blackHole() {
      for (const { page, server } of links) {
        page.unpipe(server);
        server.unpipe(page);
      }
    },
  };
}
