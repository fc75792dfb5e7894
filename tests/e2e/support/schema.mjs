// Holds the server's messages to the protocol.

/** What is wrong with a message from the server, or null. */
export function faultInServerMessage(message) {
  return typeof message?.type === "string" ? null : "it has no type";
}
