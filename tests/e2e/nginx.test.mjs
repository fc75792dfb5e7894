import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:https";
import { join } from "node:path";
import { Client } from "./support/client.mjs";
import { assertHas, invited, playOut, X_WINS } from "./support/games.mjs";
import { freePort } from "./support/ports.mjs";
import { launch, root, startServer, tempFolder } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { eventually } from "./support/waiting.mjs";

const page = readFileSync(join(root, "docs/hosting.md"), "utf8");
const HOST = "games.example.org";
const MOUNT = "/games/ttt";

/** Runs the page's `server` block, changing only its ports and where its certificate is. */
async function startNginx(t, server) {
  const folder = tempFolder();
  const port = await freePort();
  const certify = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=${HOST} -addext subjectAltName=DNS:${HOST} -keyout privkey.pem -out fullchain.pem`;
  execFileSync("openssl", certify.split(" "), { cwd: folder, stdio: "pipe" });
  const block = /```nginx\n(.*?)```/s
    .exec(page)[1]
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll("127.0.0.1:8080", `127.0.0.1:${server.port}`)
    .replaceAll(`/etc/letsencrypt/live/${HOST}`, folder);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (use) => `${use}_temp_path ${use};`,
  );
  const settings = `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
    http { access_log off; ${scratch.join(" ")} ${block} }`;
  writeFileSync(join(folder, "nginx.conf"), settings);
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = launch("nginx", ["-p", folder, "-e", "stderr", "-c", "nginx.conf"], { env });
  t.after(() => nginx.child.kill("SIGKILL"));
  // nginx writes its pid once it is listening.
  await eventually("nginx", () => {
    assert.ok(nginx.running, nginx.stderr);
    return existsSync(join(folder, "nginx.pid"));
  });

  const host = `${HOST}:${port}`;
  const tls = { ca: readFileSync(join(folder, "fullchain.pem")), servername: HOST, headers: { host } };
  return {
    host,
    async get(path) {
      const [response] = await once(
        get(`https://127.0.0.1:${port}${path}`, { ...tls, agent: false }),
        "response",
      );
      const text = Buffer.concat(await response.toArray()).toString();
      return { status: response.statusCode, headers: response.headers, text };
    },
    async connect({ headers, ...options } = {}) {
      const all = { ...tls, origin: `https://${host}`, headers: { host, ...headers }, ...options };
      const client = await Client.open(`wss://127.0.0.1:${port}${MOUNT}/ws`, all);
      t.after(() => client.drop());
      return client;
    },
  };
}

const flags = /inarow serve (--trusted-proxy .*)/.exec(page)[1].split(" ");

topic("the hosting page's nginx configuration", () => {
  it("serves the page, all that it links to and a game, over TLS under a sub-path", async (t) => {
    const nginx = await startNginx(t, await startServer(t, flags));
    assert.ok((await nginx.get(MOUNT)).headers.location.endsWith(`${MOUNT}/`));
    const { text } = await nginx.get(`${MOUNT}/`);
    const links = [...text.matchAll(/(?:src|href)="(?!#|data:|https:)([^"]+)"/g)].map(([, link]) => link);
    assert.ok(links.length > 0);
    for (const link of [...links, "api/qr?text=hello", "healthz"]) {
      const { pathname, search } = new URL(link, `https://${nginx.host}${MOUNT}/`);
      assert.equal((await nginx.get(pathname + search)).status, 200, link);
    }
    assert.equal((await nginx.get(`${MOUNT}/metrics`)).status, 404);

    const players = [await nginx.connect(), await nginx.connect()];
    for (const player of players) await player.hello();
    const table = await invited(null, {}, players);
    await playOut(table, X_WINS);
    assertHas(JSON.parse((await nginx.get(`${MOUNT}/api/games/${table.game}`)).text), { result: "x" });
    await assert.rejects(nginx.connect({ origin: "https://other.test" }), /403/);
  });

  it("limits each visitor by their own address, whatever they claim", async (t) => {
    const nginx = await startNginx(t, await startServer(t, [...flags, "--max-connections-per-address", 1]));
    for (const localAddress of ["127.0.0.2", "127.0.0.3"])
      await (await nginx.connect({ localAddress })).hello();
    const again = await nginx.connect({
      localAddress: "127.0.0.2",
      headers: { "x-forwarded-for": "192.0.2.1" },
    });
    assert.equal((await again.next("error")).code, "too_many");
  });
});
