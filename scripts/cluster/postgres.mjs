// A throwaway PostgreSQL on loopback.
import { execFile, execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { chownSync, existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { atExit, findProgram, freePort, Program, throwawayFolder } from "./programs.mjs";

/** Debian keeps each version's programs in a folder of their own, which is not in `PATH`. */
function programsFolder() {
  const parent = "/usr/lib/postgresql";
  const versions = existsSync(parent) ? readdirSync(parent).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = versions.map((version) => join(parent, version, "bin"));
  return dirname(realpathSync(findProgram("initdb", folders)));
}

/** The path of one of PostgreSQL's programs. @param {string} name */
export const postgresProgram = (name) => join(programsFolder(), name);

/** PostgreSQL refuses to run as root. */
function otherUser() {
  if (process.getuid?.() !== 0) return undefined;
  const name = /^postgres:/m.test(readFileSync("/etc/passwd", "utf8")) ? "postgres" : "nobody";
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, name])));
  return { uid, gid };
}

export class Postgres {
  /** Every user of the machine can reach loopback, and a superuser can run programs. */
  password = randomUUID();
  port = 0;
  /** @type {Program | undefined} */
  program;
  #user = otherUser();
  #folder;
  #data;
  #options;
  #databases = 0;

  /**
   * `parent` holds its folder. Root's own temporary folder won't do, since it may be closed to others.
   * @param {{settings?: Record<string, string | number>, tls?: {cert: string, key: string}, parent?: string}} options
   */
  constructor({ settings, tls, parent = this.#user && "/tmp" } = {}) {
    this.#folder = throwawayFolder("postgres", parent);
    this.#data = join(this.#folder, "data");
    this.#options = { ...this.#user, cwd: this.#folder, env: { PATH: process.env.PATH, LC_ALL: "C" } };
    this.#hand(this.#folder);
    this.settings = {
      listen_addresses: "127.0.0.1",
      unix_socket_directories: "",
      dynamic_shared_memory_type: "mmap",
      max_connections: 300,
      fsync: "off",
      ...(tls && {
        ssl: "on",
        ssl_cert_file: this.#write("cert.pem", readFileSync(tls.cert)),
        ssl_key_file: this.#write("key.pem", readFileSync(tls.key)),
      }),
      ...settings,
    };
    atExit(() => this.#quit());
  }

  /** @param {string} path */
  #hand(path) {
    if (this.#user) chownSync(path, this.#user.uid, this.#user.gid);
  }

  /** @param {string} name @param {string | Buffer} contents */
  #write(name, contents) {
    const path = join(this.#folder, name);
    writeFileSync(path, contents, { mode: 0o600 });
    this.#hand(path);
    return path;
  }

  async #create() {
    const initdb = postgresProgram("initdb");
    const flags = ["--no-sync", "--username=postgres", "--auth=scram-sha-256", "--encoding=UTF8"];
    // Most real databases sort by language and not by byte, so this one should too.
    if (execFileSync(initdb, ["--help"]).includes("--icu-locale"))
      flags.push("--locale-provider=icu", "--icu-locale=en");
    const words = [initdb, ...flags, `--pwfile=${this.#write("password", this.password)}`, this.#data];
    const { code, stderr } = await new Program("initdb", words, this.#options).exited;
    if (code !== 0) throw new Error(`initdb failed: ${stderr}`);
  }

  /** Starts as a streaming standby of another. @param {Postgres} primary */
  async follow(primary) {
    this.password = primary.password;
    const flags = ["--no-sync", "--checkpoint=fast", "--write-recovery-conf", `--pgdata=${this.#data}`];
    const words = [postgresProgram("pg_basebackup"), ...flags, "--dbname", primary.url()];
    const { code, stderr } = await new Program("pg_basebackup", words, this.#options).exited;
    if (code !== 0) throw new Error(`pg_basebackup failed: ${stderr}`);
    return this.start();
  }

  /** Starts, or starts again on the same port and data. */
  async start() {
    if (!existsSync(this.#data)) await this.#create();
    this.port ||= await freePort();
    const flags = Object.entries(this.settings).map(([name, value]) => `--${name}=${value}`);
    const words = [postgresProgram("postgres"), "-D", this.#data, "-p", this.port, ...flags];
    const program = new Program("PostgreSQL", words, { ...this.#options, lastSignal: "SIGQUIT" });
    this.program = program;
    await program.until("start", () => /ready to accept (read-only )?connections/.test(program.stderr));
    return this;
  }

  /** SIGINT is an orderly stop. After SIGQUIT, the next start recovers as from a crash. */
  async stop(/** @type {"SIGINT" | "SIGQUIT"} */ signal = "SIGINT") {
    await this.program?.stop(signal);
  }

  /** Blocks until the server has left its folder, so that the folder can go. */
  #quit() {
    if (!this.program?.child.kill("SIGQUIT")) return;
    for (let tries = 0; tries < 1000 && existsSync(join(this.#data, "postmaster.pid")); tries++)
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  }

  /** The superuser's URL. Another `port` is that of a proxy. */
  url(database = "postgres", port = this.port) {
    return `postgres://postgres:${this.password}@127.0.0.1:${port}/${database}`;
  }

  /** Gives the rows, a line each, with "|" between the columns. @param {string} statement */
  async sql(statement, database = "postgres") {
    const address = `postgres://postgres@127.0.0.1:${this.port}/${database}`;
    const args = ["--no-psqlrc", "--no-align", "--tuples-only", "--command", statement, address];
    const options = { env: { PGPASSWORD: this.password }, maxBuffer: 1 << 28 };
    return (await promisify(execFile)(postgresProgram("psql"), args, options)).stdout.trimEnd();
  }

  /** Makes an empty database, and gives its name. */
  async createDatabase() {
    const name = `inarow_${++this.#databases}`;
    await this.sql(`CREATE DATABASE ${name}`);
    return name;
  }
}
