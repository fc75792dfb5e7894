import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { root } from "../e2e/support/server.mjs";

test("the client's files, each gzipped, come to at most 40 KB", (t) => {
  const folder = join(root, "web-client");
  const served = readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile() && !path.endsWith(".d.ts"));
  const bytes = served.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
  t.diagnostic(`${served.length} files, ${bytes} bytes`);
  assert.ok(served.includes(join(folder, "state/connection.js")));
  assert.ok(bytes <= 40_000, `${bytes} bytes`);
});
