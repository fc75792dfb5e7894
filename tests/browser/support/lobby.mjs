// Visitors whose id is known, the inbox, and connections that a test can cut.

/** A page at `hash`, and a WebSocket client that is the same player. */
export async function visitor(site, name, hash = "", options = {}) {
  const me = await site.server.player({ name });
  const prepare = async (page) => {
    await page.addInitScript((secret) => {
      localStorage["inarow/token"] ??= secret;
    }, me.token);
    await options.prepare?.(page);
  };
  const page = await site.visit(hash, { ...options, prepare });
  await page.locator("#me").getByText(name).waitFor();
  return { page, me };
}

/** Gives the id of the waiting game. */
export async function challenge(from, to, settings = {}) {
  const request = { type: "create", invite: to.id, ...settings };
  return (await from.ask(request, { type: "state", status: "waiting" })).game;
}

export const inbox = (page) => page.getByRole("region", { name: "Inbox" });
export const inboxButton = (page) => page.locator("#inbox-button");

/** The page's sockets go through `line`, whose `whileCut(action)` keeps them closed during the action. */
export function cuttableLine() {
  let isCut = false;
  let open;
  let visited;
  return {
    prepare(page) {
      visited = page;
      return page.routeWebSocket(/ws$/, (socket) => {
        if (isCut) return socket.close();
        open = [socket, socket.connectToServer()];
      });
    },
    async whileCut(action) {
      isCut = true;
      await Promise.all(open.map((end) => end.close()));
      await visited.getByText("Connection lost").waitFor();
      await action();
      isCut = false;
      await visited.getByText("Connection lost").waitFor({ state: "hidden" });
    },
  };
}
