// Holds the server's messages to protocol/asyncapi.json.
import { readFileSync } from "node:fs";
import Ajv from "ajv";

const text = readFileSync(new URL("../../../protocol/asyncapi.json", import.meta.url), "utf8");
export const description = JSON.parse(text);

// The description leaves objects open, so that clients put up with a newer server's fields. Here they are
// closed, so that the server can send nothing undocumented.
const closed = JSON.parse(text, (_, value) =>
  value?.type === "object" ? { ...value, additionalProperties: false } : value,
);
const ajv = new Ajv({ strict: false, meta: false, validateSchema: false }).addSchema(closed, "asyncapi");

/** The message types of an operation: "request" for a client's, "tell" for the server's. */
export const typesOf = (operation) =>
  description.operations[operation].messages.map((message) => message.$ref.split("/").at(-1));

const serverTypes = new Set(typesOf("tell"));

/** What is wrong with a message from the server, or null. */
export function faultInServerMessage(message) {
  if (!serverTypes.has(message?.type)) return "the server has no such type of message";
  const validate = ajv.getSchema(`asyncapi#/channels/ws/messages/${message.type}/payload`);
  if (validate(message)) return null;
  return validate.errors.map((e) => `${e.instancePath} ${e.message} ${JSON.stringify(e.params)}`).join("; ");
}
