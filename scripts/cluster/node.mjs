// One `inarow serve` of a cluster, on loopback.
import { probe } from "./probe.mjs";
import { freePort, Program } from "./programs.mjs";

export class Node {
  port = 0;
  /** @type {Program | undefined} */
  program;
  /** Gives the address that a probe comes from. @type {() => string | undefined} */
  probeAddress = () => undefined;

  /**
   * `command` runs inarow. The URLs travel in the environment, where other users can't read their passwords.
   * @param {string[]} command
   * @param {{db: string, bus?: string, env?: NodeJS.ProcessEnv, cwd?: string}} options
   */
  constructor(command, { db, bus, env, cwd }) {
    this.command = command;
    this.options = { cwd, env: { ...env, INAROW_DB: db, INAROW_BUS: bus } };
  }

  /** Starts, or starts again on the same port. It may not be ready yet. @param {(string | number)[]} flags */
  async start(flags = []) {
    this.port ||= await freePort();
    const words = [...this.command, "serve", "--port", this.port, ...flags];
    const program = new Program("inarow", words, this.options);
    this.program = program;
    await program.until("start", () => program.stdout.includes("listening on"));
    return program;
  }

  async isReady() {
    return (await probe(this.port, "/readyz", this.probeAddress())).status === 200;
  }

  async leads() {
    return /^inarow_leader 1$/m.test((await probe(this.port, "/metrics", this.probeAddress())).text);
  }

  async ready() {
    await this.program?.until("get ready", () => this.isReady());
  }
}
