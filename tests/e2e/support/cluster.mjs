// Several nodes that a test can use as one `Server`. Its clients and requests go to each node in turn.
import assert from "node:assert/strict";
import { Nats } from "../../../scripts/cluster/nats.mjs";
import { Node } from "../../../scripts/cluster/node.mjs";
import { Postgres, postgresProgram } from "../../../scripts/cluster/postgres.mjs";
import { needsOneNode } from "./cluster_exceptions.mjs";
import { TcpProxy } from "./proxy.mjs";
import { binary, environment, launch, Server } from "./server.mjs";
import { eventually } from "./waiting.mjs";

let services;

/** The PostgreSQL and NATS that a file's tests share, each test with a database of its own. */
export function sharedServices() {
  services ??= Promise.all([new Postgres().start(), new Nats().start()]).then(([postgres, nats]) => {
    for (const { program } of [postgres, nats]) program.unref();
    return { postgres, nats };
  });
  return services;
}

let probes = 0;

export class ClusterNode extends Server {
  #node;

  constructor(flags, { db, bus, ...options }) {
    super(flags, options);
    this.db = db;
    const { env, folder, wrapper } = this;
    this.#node = new Node([...wrapper, binary], { db, bus, env: environment(env), cwd: folder });
    // Probes must not use up what a test allows its own address.
    if (flags.includes("--http-burst") || flags.includes("--address-share"))
      this.#node.probeAddress = () => `127.2.${++probes >> 8}.${probes % 256}`;
  }

  /** It may not be ready yet. */
  async start(flags = this.flags) {
    this.program = await this.#node.start(flags);
    this.pid = this.program.child.pid;
    return this.at(this.#node.port);
  }

  ready = () => this.#node.ready();
  isReady = () => this.#node.isReady();
  leads = () => this.#node.leads();
}

export class Cluster extends Server {
  #balancer = new TcpProxy(() => this.#next().port);

  /**
   * `urls` has a node's {db, bus} for each. `turn` says which gets the first client, counting from the leader.
   * With `oneNode`, one that does not lead gets them all.
   */
  constructor(flags, { urls, turn = 1, oneNode = false, ...options }) {
    super(flags, options);
    Object.assign(this, { turn, oneNode, db: urls[0].db });
    const { env, folder, wrapper } = this;
    this.nodes = urls.map((each) => new ClusterNode(this.flags, { ...each, env, folder, wrapper }));
  }

  /** `port`, `pid` and `program` are then those of a node that does not lead, and `url` is a balancer's. */
  async start(flags = this.flags) {
    await Promise.all(this.nodes.map((node) => node.start(flags)));
    const [leader, follower = leader] = await this.ready();
    if (!this.#balancer.port) await this.#balancer.start();
    this.at(this.oneNode ? follower.port : this.#balancer.port);
    return Object.assign(this, { port: follower.port, pid: follower.pid, program: follower.program });
  }

  /** Waits until all can take players. Gives them, the leader first. */
  async ready() {
    await Promise.all(this.nodes.map((node) => node.ready()));
    const leader = await this.leader();
    this.order = [leader, ...this.nodes.filter((node) => node !== leader)];
    return this.order;
  }

  /** Waits until exactly one of those nodes says that it leads. */
  leader(among = this.nodes) {
    return eventually("one leader", async () => {
      const leading = await Promise.all(among.map((node) => node.leads()));
      return leading.filter(Boolean).length === 1 && among[leading.indexOf(true)];
    });
  }

  #next() {
    return this.order[this.oneNode ? 1 : this.turn++ % this.order.length];
  }

  /** A request goes straight to its node, with the Host that it would have had through the balancer. */
  #withHost(options) {
    return { ...options, headers: { host: new URL(this.url).host, ...options?.headers } };
  }

  connect(options) {
    return this.#next().connect(this.#withHost(options));
  }

  http(path, options) {
    return this.#next().http(path, this.#withHost(options));
  }

  /** The sum over the nodes. */
  async metric(name, options) {
    const samples = await Promise.all(this.nodes.map((node) => node.metric(name, options)));
    const found = samples.filter((sample) => sample !== undefined);
    return found.length ? found.reduce((sum, sample) => sum + sample) : undefined;
  }

  get log() {
    return this.nodes.map((node) => node.log).join("");
  }

  /** The tables with a row that holds the text or bytes. */
  async placesWith(text) {
    const { code, stdout, stderr } = await launch(postgresProgram("pg_dump"), ["--data-only", this.db])
      .exited;
    assert.equal(code, 0, stderr);
    const forms = [text.toString(), Buffer.from(text).toString("hex")];
    return [...stdout.matchAll(/^COPY (\S+).*?^\\\.$/gms)]
      .filter(([rows]) => forms.some((form) => rows.includes(form)))
      .map(([, table]) => table);
  }

  signal(signal) {
    for (const node of this.nodes) node.signal(signal);
  }

  /** All must end in the same way. `stderr` is that of them all. */
  async stop(signal) {
    const endings = await Promise.all(this.nodes.map((node) => node.stop(signal)));
    assert.equal(new Set(endings.map(({ code }) => code)).size, 1, this.log);
    return { ...(await this.program.exited), stderr: this.log };
  }

  async close() {
    this.#balancer.close();
    await Promise.all(this.nodes.map((node) => node.close()));
  }
}

/** Three nodes on a new database, to stand in for the server of the test `t`. Not yet started. */
export async function standInFor(t, flags, options) {
  const { postgres, nats } = await sharedServices();
  const urls = Array(3).fill({ db: postgres.url(await postgres.createDatabase()), bus: nats.url() });
  const name = t?.name ?? "";
  // Tests differ in which of their players is on the leader, and each is the same from run to run.
  return new Cluster(flags, { ...options, urls, turn: name.length, oneNode: needsOneNode(name) });
}
