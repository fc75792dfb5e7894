// Programs, folders and ports that last no longer than this process.
import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer, Socket } from "node:net";
import { constants, tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** Only a broken program takes this long to start or stop. */
const PATIENCE_MS = 60_000;

/** @type {NodeJS.Signals[]} */
export const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** The exit code by which a shell reports a signal. @param {NodeJS.Signals} signal */
export const codeOf = (signal) => 128 + constants.signals[signal];

/** @type {(() => void)[]} */
const cleanUps = [];

/** Runs `cleanUp` at exit, before those that were given earlier. @param {() => void} cleanUp */
export function atExit(cleanUp) {
  if (cleanUps.unshift(cleanUp) > 1) return;
  process.on("exit", () => {
    for (const each of cleanUps) each();
  });
  // A signal would end the process without that event. A script with a listener of its own exits by itself.
  for (const signal of ENDING_SIGNALS)
    process.on(signal, () => process.listenerCount(signal) > 1 || process.exit(codeOf(signal)));
}

/** @param {string} name */
export function throwawayFolder(name, parent = tmpdir()) {
  const folder = mkdtempSync(join(parent, `inarow-${name}-`));
  atExit(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** @param {number} port @returns {Promise<boolean>} */
export function isFree(port) {
  const server = createServer();
  return new Promise((done) => {
    server.on("error", () => done(false)).listen(port, "127.0.0.1", () => server.close(() => done(true)));
  });
}

/**
 * A free port of loopback. It is below those that the kernel hands to outgoing connections, one of which could
 * otherwise take it while its server restarts.
 * @returns {Promise<number>}
 */
export async function freePort() {
  const port = randomInt(10_000, 32_768);
  return (await isFree(port)) ? port : freePort();
}

/** Looks in `PATH`, then in `folders`. @param {string} name */
export function findProgram(name, folders = ["/usr/sbin"]) {
  const places = [...(process.env.PATH ?? "").split(delimiter), ...folders];
  const path = places.map((folder) => join(folder, name)).find(existsSync);
  if (!path) throw new Error(`${name} is not installed; ./dev install test installs it`);
  return path;
}

/** @typedef {{code: number | null, signal: string | null, stdout: string, stderr: string}} Ending */

export class Program {
  stdout = "";
  stderr = "";
  running = true;

  /**
   * `lastSignal` ends the program if it is still there when this process ends, however that ends.
   * @param {string} name
   * @param {(string | number)[]} words
   * @param {import("node:child_process").SpawnOptionsWithoutStdio & {lastSignal?: NodeJS.Signals}} options
   */
  constructor(name, words, { lastSignal = "SIGKILL", ...options } = {}) {
    this.name = name;
    // Detached, it doesn't get the terminal's Ctrl-C, so programs can be stopped in order.
    const args = ["--pdeathsig", lastSignal, "--", ...words.map(String)];
    this.child = spawn("setpriv", args, { ...options, detached: true });
    this.child.stdin.end();
    for (const stream of /** @type {const} */ (["stdout", "stderr"])) {
      this.child[stream].setEncoding("utf8").on("data", (text) => {
        this[stream] += text;
      });
    }
    this.child.on("error", (error) => {
      this.stderr += error.message;
    });
    /** @type {Promise<Ending>} */
    this.exited = new Promise((done) => {
      this.child.on("close", (code, signal) => {
        this.running = false;
        done({ code, signal, stdout: this.stdout, stderr: this.stderr });
      });
    });
    atExit(() => this.child.kill(lastSignal));
  }

  /**
   * Polls until `probe` gives something truthy. Fails if the program ends first.
   * @template T
   * @param {string} what
   * @param {() => T | Promise<T>} probe
   */
  async until(what, probe) {
    for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(10)) {
      const value = await probe();
      if (value) return value;
      if (!this.running || Date.now() > deadline)
        throw new Error(`${this.name} did not ${what}: ${this.stderr.slice(-4000)}`);
    }
  }

  /** Lets this process end while the program still runs. */
  unref() {
    this.child.unref();
    for (const pipe of [this.child.stdout, this.child.stderr]) if (pipe instanceof Socket) pipe.unref();
  }

  /** @param {NodeJS.Signals} signal */
  async stop(signal = "SIGTERM") {
    this.child.kill(signal);
    await this.until(`exit on ${signal}`, () => !this.running);
    return this.exited;
  }
}
