// A throwaway NATS server on loopback.
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram, freePort, Program, throwawayFolder } from "./programs.mjs";

export class Nats {
  /** Players' tokens cross the bus, and every user of the machine can reach loopback. */
  password = randomUUID();
  port = 0;
  /** @type {Program | undefined} */
  program;
  #file = join(throwawayFolder("nats"), "nats.conf");

  /** @param {{settings?: Record<string, unknown>, tls?: {cert: string, key: string}}} options */
  constructor({ settings, tls } = {}) {
    this.scheme = tls ? "tls" : "nats";
    const all = {
      authorization: { user: "inarow", password: this.password, timeout: 30 },
      ...(tls && { tls: { cert_file: tls.cert, key_file: tls.key, timeout: 30 } }),
      ...settings,
    };
    writeFileSync(this.#file, JSON.stringify(all, null, 2));
  }

  /** Starts, or starts again on the same port. */
  async start() {
    this.port ||= await freePort();
    const flags = ["--config", this.#file, "--addr", "127.0.0.1", "--port", this.port];
    const program = new Program("NATS", [findProgram("nats-server"), ...flags]);
    this.program = program;
    await program.until("start", () => program.stderr.includes("Server is ready"));
    return this;
  }

  /** @param {NodeJS.Signals} signal */
  async stop(signal = "SIGINT") {
    await this.program?.stop(signal);
  }

  /** Another `port` is that of a proxy. */
  url(port = this.port) {
    return `${this.scheme}://inarow:${this.password}@127.0.0.1:${port}`;
  }
}
