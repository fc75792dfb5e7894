// Generates web-client/types.d.ts from protocol/asyncapi.json.
//   npm run types
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { compile } from "json-schema-to-typescript";

export const DESCRIPTION_FILE = new URL("../protocol/asyncapi.json", import.meta.url);
export const TYPES_FILE = new URL("../web-client/types.d.ts", import.meta.url);

const BANNER = `// The protocol's messages, generated from protocol/asyncapi.json by \`npm run types\`. Do not edit.
// Only the type checker reads this file, where a type is named like Protocol.StateMessage.

export as namespace Protocol;`;

/** @typedef {Record<string, any>} Json */

/**
 * An `allOf` of `if` rules says when a field is present. A type can't, so the field is left optional.
 * @param {Json} schema
 */
function withoutConditions({ allOf = [], ...schema }) {
  const others = allOf.filter((/** @type {Json} */ rule) => !rule.if);
  return others.length > 0 ? { ...schema, allOf: others } : schema;
}

/**
 * The messages of one operation, as a union named `title` of types named like "hello" + `suffix`.
 * @param {Json} description
 * @param {{operation: string, title: string, suffix: string}} names
 */
function unionOf(description, { operation, title, suffix }) {
  const { summary, messages } = description.operations[operation];
  const oneOf = messages.map((/** @type {Json} */ { $ref }) => {
    const type = $ref.split("/").at(-1);
    const message = description.channels.ws.messages[type];
    return {
      ...withoutConditions(message.payload),
      title: `${type} ${suffix}`,
      description: message.summary,
    };
  });
  return { title, description: summary, oneOf };
}

/**
 * The text of types.d.ts.
 * @param {Json} description in AsyncAPI
 */
export function typesFor(description) {
  const named = Object.entries(description.components.schemas).map(([title, schema]) => [
    title,
    { title, ...schema },
  ]);
  const schema = {
    oneOf: [
      unionOf(description, { operation: "request", title: "Request", suffix: "Request" }),
      unionOf(description, { operation: "tell", title: "ServerMessage", suffix: "Message" }),
    ],
    components: { schemas: Object.fromEntries(named) },
  };
  return compile(schema, "AnyMessage", {
    bannerComment: BANNER,
    additionalProperties: false,
    style: { printWidth: 110, bracketSpacing: true },
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(TYPES_FILE, await typesFor(JSON.parse(readFileSync(DESCRIPTION_FILE, "utf8"))));
}
