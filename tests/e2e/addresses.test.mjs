import assert from "node:assert/strict";
import { join } from "node:path";
import { inarow, startServer, tempFolder } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

/** Each address may make one request, so a second one shows who the server takes the client for. */
const ONE_REQUEST = ["--http-rate", 0.001, "--http-burst", 1];

async function isFirstRequest(server, forwarded) {
  return (await server.http("/healthz", { headers: { "x-forwarded-for": forwarded } })).status === 200;
}

topic("--trusted-proxy", () => {
  const ranges = {
    trusts: ["127.0.0.77/24", "192.0.2.7/0", "::ffff:127.0.0.1", "::ffff:127.0.0.0/104", "::/0"],
    "does not trust": ["127.0.0.2/31", "::1", "::127.0.0.1", "2001:db8::/32"],
  };
  for (const [verdict, examples] of Object.entries(ranges)) {
    for (const range of examples) {
      it(`${range} ${verdict} 127.0.0.1`, async (t) => {
        const server = await startServer(t, [...ONE_REQUEST, "--trusted-proxy", range]);
        assert.ok(await isFirstRequest(server, "192.0.2.1"));
        assert.equal(await isFirstRequest(server, "192.0.2.2"), verdict === "trusts");
      });
    }
  }

  it("refuses a scope id, a port, a mask and a length that overflows", async () => {
    const serve = ["serve", "--port", 0, "--db", join(tempFolder(), "inarow.db")];
    for (const range of ["fe80::1%lo", "127.0.0.1:80", "127.0.0.0/255.0.0.0", "127.0.0.0/4294967296"]) {
      const { code, stderr } = await inarow([...serve, "--trusted-proxy", range]);
      assert.notEqual(code, 0);
      assert.match(stderr, /--trusted-proxy must be an IP address or a CIDR range/, range);
    }
  });
});

topic("X-Forwarded-For", () => {
  it("knows a client however it is spelt, and counts an unreadable entry as the proxy", async (t) => {
    const server = await startServer(t, [...ONE_REQUEST, "--trusted-proxy", "127.0.0.1"]);
    const clients = [
      ["192.0.2.1", "192.0.2.1:4711", "::ffff:c000:201", "[::ffff:192.0.2.1]:4711"],
      ["2001:db8::1", "2001:DB8:0:0:1::", "[2001:db8::2]", "[2001:db8::3]:4711"],
      ["unknown", "fe80::1%lo", "[fe80::1%1]:4711", "192.0.2.07", "192.0.2.9/32", "192.0.2.9,"],
    ];
    for (const [first, ...others] of clients) {
      assert.ok(await isFirstRequest(server, first), first);
      for (const other of others) assert.ok(!(await isFirstRequest(server, other)), other);
    }
  });
});
