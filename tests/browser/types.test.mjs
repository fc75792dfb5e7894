import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DESCRIPTION_FILE, TYPES_FILE, typesFor } from "../../scripts/protocol-types.mjs";

const readDescription = () => JSON.parse(readFileSync(DESCRIPTION_FILE, "utf8"));

test("types.d.ts is what asyncapi.json generates", async () => {
  const isCurrent = readFileSync(TYPES_FILE, "utf8") === (await typesFor(readDescription()));
  assert.ok(isCurrent, "web-client/types.d.ts is stale: run `npm run types`");
});

test("a new field reaches its message's type, which takes no others", async () => {
  const description = readDescription();
  description.channels.ws.messages.state.payload.properties.novelty = { $ref: "#/components/schemas/cells" };
  const types = await typesFor(description);
  assert.match(types, /export interface StateMessage \{.*\n {2}novelty\?: Cells;\n\}/s);
  assert.doesNotMatch(types, /\[k: string\]/);
});
