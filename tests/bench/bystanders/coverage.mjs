// Holds the cases to the requests and the routes that the server has.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { typesOf } from "../../e2e/support/schema.mjs";
import { root } from "../../e2e/support/server.mjs";

function routes() {
  const table = readFileSync(join(root, "server/net/http/routes.cpp"), "utf8");
  return [...table.matchAll(/\{"([A-Z]+)", "(\/[^"]*)"/g)].map(([, method, path]) => `${method} ${path}`);
}

/** The request types and the routes that no case covers. */
export function uncovered(cases) {
  const covered = new Set(Object.values(cases).flatMap((each) => each.covers));
  return [...typesOf("request"), ...routes()].filter((name) => !covered.has(name));
}
