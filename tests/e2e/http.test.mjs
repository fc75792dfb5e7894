import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import typescript from "typescript";
import { assertHas } from "./support/games.mjs";
import { root, startServer, tempFolder } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { openWire } from "./support/wire.mjs";

const TYPES = {
  html: "text/html",
  css: "text/css",
  js: "text/javascript",
  json: "application/json",
  svg: "image/svg+xml",
  png: "image/png",
};

const codeIn = (script) =>
  typescript.transpile(script, { removeComments: true, target: "esnext", verbatimModuleSyntax: true });

function assertSameButForComments(served, source, path) {
  assert.ok(codeIn(served) === codeIn(source), `${path} is not the code that web-client/ holds`);
  assert.equal(served.split("\n").length, source.split("\n").length, `${path} has its lines moved`);
  assert.doesNotMatch(served, /^ *(\/\/|\* @)/m, path);
}

topic("static files", () => {
  it("names its socket in the page's policy, unless the Host header can't be spelt there", async (t) => {
    const server = await startServer(t);
    const connectSrc = async (host) =>
      (await server.http("/", { headers: { host } })).headers["content-security-policy"].split(
        "connect-src ",
      )[1];
    assert.equal(
      await connectSrc("games.example:8080"),
      "'self' ws://games.example:8080 wss://games.example:8080",
    );
    for (const host of ["[::1]:8080", "a; script-src *"])
      assert.equal(await connectSrc(host), "'self' ws: wss:");
  });

  it("takes a query as browsers send it, with brackets, bars and a lone percent sign unescaped", async (t) => {
    const server = await startServer(t);
    const query = "tags[]=a|b&c={d}^`\\&off=50%&e=%4";
    assert.equal((await server.http(`/?${query}`)).status, 200);
    assert.equal((await server.http(`/api/games?${query}&limit=%30`)).json.code, "bad_field");
    assert.equal((await server.http("/a[1]|b")).status, 404);
  });

  it("serves every file of the client from the binary, with its type, an ETag and a strict policy", async (t) => {
    const server = await startServer(t);
    const folder = join(root, "web-client");
    const files = readdirSync(folder, { recursive: true }).filter((name) => TYPES[extname(name).slice(1)]);
    assert.ok(files.includes("index.html"));
    const tags = new Set();
    for (const name of files) {
      const path = name === "index.html" ? "/" : `/${name}`;
      const { status, headers, text } = await server.http(path);
      assert.equal(status, 200, path);
      const source = readFileSync(join(folder, name), "utf8");
      if (name.endsWith(".js")) assertSameButForComments(text, source, path);
      else
        assert.ok(
          text === (name.endsWith(".css") ? source.replace(/\/\*.*?\*\//gs, "") : source),
          `${path} is not what web-client/ holds`,
        );
      assert.equal(headers["content-type"].split(";")[0], TYPES[extname(name).slice(1)]);
      assert.equal(headers["x-content-type-options"], "nosniff");
      assert.match(headers["content-security-policy"], /default-src 'self'/);
      assert.doesNotMatch(headers["content-security-policy"], /unsafe|\*/);
      tags.add(headers.etag);
    }
    assert.equal(tags.size, files.length);
  });

  it("answers 304 to a current ETag, and HEAD with no body", async (t) => {
    const server = await startServer(t);
    const { headers, bytes } = await server.http("/?from=a-link");
    const statusFor = async (tag) => (await server.http("/", { headers: { "if-none-match": tag } })).status;
    assert.equal(await statusFor(headers.etag), 304);
    // A proxy that compresses the page weakens its tag.
    assert.equal(await statusFor(`W/${headers.etag}`), 304);
    assert.equal(await statusFor('"old"'), 200);

    const wire = await openWire(t, server);
    wire.socket.write(
      "HEAD / HTTP/1.1\r\nHost: a\r\n\r\nGET /healthz HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n",
    );
    await wire.closed();
    const [head, next] = wire.text.split("\r\n\r\n");
    assert.match(head, new RegExp(`content-length: ${bytes.length}\\b`, "i"));
    assert.match(next, /^HTTP\/1.1 200/);
  });

  it("compresses for clients that ask, under a tag of its own", async (t) => {
    const server = await startServer(t);
    const get = (codings) => server.http("/", { headers: { "accept-encoding": codings } });
    const [plain, packed] = [await get("gzip;q=0, br"), await get("br, gzip")];
    assertHas(packed.headers, { "content-encoding": "gzip", vary: "Accept-Encoding" });
    assert.deepEqual(gunzipSync(packed.bytes), plain.bytes);
    assert.notEqual(packed.headers.etag, plain.headers.etag);
  });

  it("serves the example bots", async (t) => {
    const server = await startServer(t);
    for (const name of ["bot.py", "bot.mjs"]) {
      const { text } = await server.http(`/examples/${name}`);
      assert.equal(text, readFileSync(join(root, "bots/examples", name), "utf8"));
    }
  });

  it("follows edits under --web-root, and serves nothing outside it", async (t) => {
    const folder = tempFolder();
    const pages = join(folder, "pages");
    const secret = join(folder, "secret.json");
    mkdirSync(pages);
    writeFileSync(secret, '"secret"');
    writeFileSync(join(pages, "index.html"), "one");
    const server = await startServer(t, ["--web-root", pages], { folder });
    const before = await server.http("/");
    writeFileSync(join(pages, "index.html"), "two");
    const after = await server.http("/", { headers: { "if-none-match": before.headers.etag } });
    assert.deepEqual([before.text, after.text], ["one", "two"]);

    const escapes = [
      "/../secret.json",
      "/%2e%2e/secret.json",
      "/..%2fsecret.json",
      `/${secret}`,
      `/${encodeURIComponent(secret)}`,
    ];
    for (const path of [...escapes, "/inarow.db", "/index.html%00.js", "/%", "/missing.js"]) {
      assert.match(`${(await server.http(path)).status}`, /^40[04]$/, path);
    }
  });

  it("refuses what is not HTTP, or is too large, and carries on", async (t) => {
    const server = await startServer(t);
    const requests = [
      "\x16\x03\x01 not http\r\n\r\n",
      `GET / HTTP/1.1\r\nHost: a\r\nCookie: ${"a".repeat(200000)}\r\n\r\n`,
      "POST /api/qr HTTP/1.1\r\nHost: a\r\nContent-Length: 9999999999\r\n\r\n",
    ];
    for (const request of requests) {
      const wire = await openWire(t, server);
      wire.socket.write(request);
      await wire.closed();
      assert.match(wire.text, /^(HTTP\/1.1 4|$)/);
    }
    assert.match(`${(await server.http("/ws")).status}`, /^4/);
    assert.equal((await server.http("/healthz")).status, 200);
  });
});

topic("QR codes", () => {
  it("draws the same SVG for GET and POST, up to 1000 bytes", async (t) => {
    const server = await startServer(t);
    const post = (body) => server.http("/api/qr", { method: "POST", body });
    const text = "https://example.org/games/#/g/k3v9x2ma7q?a=<é>&b=1+1";
    const drawn = await server.http(`/api/qr?text=${encodeURIComponent(text)}`);
    assert.match(drawn.headers["content-type"], /^image\/svg\+xml/);
    assert.equal((await post(text)).text, drawn.text);
    assert.notEqual((await post(`${text}!`)).text, drawn.text);
    assert.equal((await post("é".repeat(500))).status, 200);
    for (const body of ["", "a".repeat(1001)]) assert.equal((await post(body)).json.code, "bad_field");
  });
});

topic("Origin", () => {
  it("lets in its own pages, the allowed ones, and programs that send none", async (t) => {
    const allowed = ["https://example.org", "http://example.net:3000"];
    const server = await startServer(
      t,
      allowed.flatMap((origin) => ["--allow-origin", origin]),
    );
    for (const origin of [undefined, server.url, ...allowed]) await server.player({}, { origin });
    await server.player({}, { origin: "http://laptop.test:8080", headers: { host: "laptop.test:8080" } });

    const lookalikes = [
      "http://example.org",
      "https://example.org.test",
      "https://example.org:444",
      `${server.url}0`,
    ];
    for (const origin of ["null", "http://127.0.0.1", "https://other.test", ...lookalikes]) {
      await assert.rejects(server.connect({ origin }), /403/, origin);
    }
  });
});
