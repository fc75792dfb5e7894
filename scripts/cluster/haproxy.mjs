// HAProxy on loopback, in front of up to three nodes.
import { fileURLToPath } from "node:url";
import { probe } from "./probe.mjs";
import { findProgram, freePort, Program } from "./programs.mjs";

const CONFIGURATION = fileURLToPath(new URL("haproxy.cfg", import.meta.url));

/**
 * Returns once a ready node answers through it.
 * @param {{port: number}[]} nodes
 * @param {number} port 0 for a free one
 */
export async function startHaproxy(nodes, port = 0) {
  port ||= await freePort();
  /** @type {NodeJS.ProcessEnv} */
  const env = { PATH: process.env.PATH, LISTEN: `127.0.0.1:${port}` };
  // The first node stands in for any that is missing.
  for (const index of [0, 1, 2]) env[`NODE_${index + 1}`] = `127.0.0.1:${(nodes[index] ?? nodes[0]).port}`;
  const program = new Program("HAProxy", [findProgram("haproxy"), "-db", "-f", CONFIGURATION], { env });
  await program.until("start", async () => (await probe(port, "/readyz")).status === 200);
  return { port, program };
}
