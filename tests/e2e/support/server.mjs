// Runs the real `inarow` binary for a test, in a folder of its own, and cleans up when the test ends.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "./client.mjs";
import { usesCluster } from "./cluster_exceptions.mjs";
import { eventually, inTime } from "./waiting.mjs";

export const root = fileURLToPath(new URL("../../../", import.meta.url));
export const binary = resolve(process.env.INAROW ?? join(root, "build/check/inarow"));

const children = new Set();
const folders = [];
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
});

/** An empty folder that lasts as long as the test file runs. */
export function tempFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "inarow-test-")));
  return folders.at(-1);
}

/** This process's environment with `env`, and with no other setting of inarow's. */
export function environment(env) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("INAROW_"));
  return { ...Object.fromEntries(inherited), ...env };
}

/** Starts a program. `stdout` and `stderr` grow as it prints; `exited` gives {code, signal, stdout, stderr}. */
export function launch(command, args, { env, input, interactive, ...options } = {}) {
  const child = spawn(command, args, { ...options, env: environment(env) });
  children.add(child);
  const program = { child, stdout: "", stderr: "", running: true };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      program[stream] += text;
    });
  }
  // A program may exit without reading its input.
  child.stdin.on("error", () => {});
  if (!interactive) child.stdin.end(input);
  child.on("error", (error) => {
    program.stderr += error.message;
  });
  program.exited = new Promise((done) => {
    child.on("close", (code, signal) => {
      children.delete(child);
      program.running = false;
      done({ code, signal, stdout: program.stdout, stderr: program.stderr });
    });
  });
  return program;
}

/** Runs `inarow ARGS` to its end. Options: `input`, `env`, `cwd`. */
export async function inarow(args, options) {
  const program = launch(binary, args.map(String), options);
  try {
    return await inTime(program.exited, `inarow ${args.join(" ")} to exit`);
  } finally {
    program.child.kill("SIGKILL");
  }
}

export class Server {
  #clients = [];

  /** `wrapper` is a command that executes the server, such as ["prlimit", "--nofile=64"]. */
  constructor(flags = [], { env, folder = tempFolder(), wrapper = [] } = {}) {
    Object.assign(this, { flags, env, folder, wrapper, db: join(folder, "inarow.db"), port: 0 });
  }

  /** Starts, or starts again on the same port and database. */
  async start(flags = this.flags) {
    const words = [...this.wrapper, binary, "serve", "--port", this.port, "--db", this.db, ...flags];
    const [command, ...args] = words.map(String);
    const program = launch(command, args, { cwd: this.folder, env: this.env });
    this.program = program;
    this.pid = program.child.pid;
    const [, port] = await eventually("the server to listen", () => {
      assert.ok(program.running, `the server did not start: ${program.stderr}`);
      return /^listening on http:\/\/\S+:(\d+)\n/m.exec(program.stdout);
    });
    return this.at(Number(port));
  }

  /** Notes where it listens. */
  at(port) {
    return Object.assign(this, { port, url: `http://127.0.0.1:${port}`, wsUrl: `ws://127.0.0.1:${port}/ws` });
  }

  /** The names of the database's files that hold the text or bytes. */
  async placesWith(text) {
    return readdirSync(this.folder).filter((name) => readFileSync(join(this.folder, name)).includes(text));
  }

  /** What the current run has logged. */
  get log() {
    return this.program.stderr;
  }

  signal(signal) {
    this.program.child.kill(signal);
  }

  /** Sends a signal and gives {code, signal, stdout, stderr}. */
  stop(signal = "SIGTERM") {
    this.signal(signal);
    return inTime(this.program.exited, `the server to exit on ${signal}`);
  }

  kill() {
    return this.stop("SIGKILL");
  }

  async restart({ signal = "SIGKILL", flags } = {}) {
    await this.stop(signal);
    return this.start(flags);
  }

  /** A connection that has not said hello. `options` are those of the `ws` package. */
  async connect(options) {
    const client = await Client.open(this.wsUrl, options);
    this.#clients.push(client);
    return client;
  }

  /** A connection that has said hello with `fields`: {name}, {bot: true} or {token}, say. */
  async player(fields = {}, options) {
    const client = await this.connect(options);
    await client.hello(fields);
    return client;
  }

  /** One HTTP request on a connection of its own; gives {status, headers, text, bytes, json}. */
  http(path, { body, ...options } = {}) {
    const exchange = async () => {
      const response = await new Promise((done, fail) => {
        request(this.url, { path, agent: false, ...options }, done)
          .on("error", fail)
          .end(body);
      });
      const bytes = Buffer.concat(await response.toArray());
      const text = bytes.toString();
      const json =
        text && /^application\/json/.test(response.headers["content-type"]) ? JSON.parse(text) : undefined;
      return { status: response.statusCode, headers: response.headers, text, bytes, json };
    };
    return inTime(exchange(), `an answer to ${path}`);
  }

  /** The body of a GET that must succeed. */
  async json(path) {
    const response = await this.http(path);
    assert.equal(response.status, 200, `${path}: ${response.text}`);
    return response.json;
  }

  /** One sample from /metrics, named with its labels; undefined if there is none. */
  async metric(name, options) {
    const { text } = await this.http("/metrics", options);
    const line = text.split("\n").find((sample) => sample.startsWith(`${name} `));
    return line && Number(line.slice(name.length));
  }

  /** Waits until a sample has this value. */
  metricReaches(name, value) {
    return eventually(`${name} to be ${value}`, async () => (await this.metric(name)) === value);
  }

  /** Stops everything. Fails if the server crashed or sent a message that its description forbids. */
  async close() {
    for (const client of this.#clients) client.drop();
    const { code, signal, stderr } = await this.stop().finally(() => this.signal("SIGKILL"));
    assert.ok(code === 0 || signal === "SIGKILL", `the server ended with ${signal ?? code}: ${stderr}`);
    assert.doesNotMatch(stderr, /Sanitizer|runtime error/);
    for (const client of this.#clients) assert.ifError(client.violation);
  }
}

/**
 * A running server that is closed after the test `t`. With `t` null, call `close()` yourself.
 * With INAROW_TEST_CLUSTER set, it is three nodes.
 */
export async function startServer(t, flags, options) {
  const server = usesCluster
    ? await (await import("./cluster.mjs")).standInFor(t, flags, options)
    : new Server(flags, options);
  await server.start();
  t?.after(() => server.close());
  return server;
}
