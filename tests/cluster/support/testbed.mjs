// A cluster whose services and links a test may break.
import { Nats } from "../../../scripts/cluster/nats.mjs";
import { Postgres } from "../../../scripts/cluster/postgres.mjs";
import { Cluster, sharedServices } from "../../e2e/support/cluster.mjs";
import { TcpProxy } from "../../e2e/support/proxy.mjs";
import { eventually } from "../../e2e/support/waiting.mjs";

/** A service that the test `t` has to itself. */
async function own(t, service) {
  t.after(() => service.stop());
  return service.start();
}

export const ownPostgres = (t, options) => own(t, new Postgres(options));
export const ownNats = (t, options) => own(t, new Nats(options));

/**
 * Three ready nodes, closed after the test `t`. `postgres` and `nats` replace the file's shared services. With
 * `proxied`, each node reaches them through the proxies in its `links.postgres` and `links.nats`.
 */
export async function startCluster(t, flags = [], { postgres, nats, proxied, env } = {}) {
  postgres ??= (await sharedServices()).postgres;
  nats ??= (await sharedServices()).nats;
  const database = await postgres.createDatabase();
  const linkTo = (service) => (proxied ? new TcpProxy(() => service.port).start() : service);
  const links = [];
  while (links.length < 3) links.push({ postgres: await linkTo(postgres), nats: await linkTo(nats) });
  const urls = links.map((to) => ({
    db: postgres.url(database, to.postgres.port),
    bus: nats.url(to.nats.port),
  }));

  const cluster = new Cluster(flags, { urls, env });
  for (const [index, node] of cluster.nodes.entries()) node.links = links[index];
  t.after(async () => {
    const proxies = proxied ? links.flatMap(Object.values) : [];
    for (const proxy of proxies) proxy.mend();
    cluster.signal("SIGCONT");
    await cluster.close().finally(() => proxies.map((proxy) => proxy.close()));
  });
  return Object.assign(await cluster.start(), { postgres, nats });
}

/** Waits until a route of a node gives this status. */
export const statusBecomes = (node, path, status) =>
  eventually(`${path} to say ${status}`, async () => (await node.http(path)).status === status);
