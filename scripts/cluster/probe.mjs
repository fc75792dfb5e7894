// Asks a server on loopback how it is.
import { get } from "node:http";

/**
 * The status is 0 if there is no answer.
 * @param {number} port
 * @param {string} path
 * @param {string} [localAddress]
 * @returns {Promise<{status: number, text: string}>}
 */
export function probe(port, path, localAddress) {
  return new Promise((done) => {
    const unanswered = () => done({ status: 0, text: "" });
    const options = { host: "127.0.0.1", port, path, localAddress, agent: false };
    get({ ...options, signal: AbortSignal.timeout(2000) }, (response) => {
      let text = "";
      response.on("data", (more) => {
        text += more;
      });
      response.on("end", () => done({ status: response.statusCode ?? 0, text })).on("error", unanswered);
    }).on("error", unanswered);
  });
}
