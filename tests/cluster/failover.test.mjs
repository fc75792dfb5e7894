// PostgreSQL's machine is lost, and its standby is promoted.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Postgres } from "../../scripts/cluster/postgres.mjs";
import { Cluster } from "../e2e/support/cluster.mjs";
import { generator } from "../e2e/support/dice.mjs";
import { eventually } from "../e2e/support/waiting.mjs";
import { Crowd } from "./support/players.mjs";
import { ownNats, ownPostgres } from "./support/testbed.mjs";

test("a synchronous standby that is promoted has every announced move, and play goes on", async (t) => {
  const [primary, nats] = await Promise.all([ownPostgres(t), ownNats(t)]);
  const database = await primary.createDatabase();
  const standby = await new Postgres().follow(primary);
  t.after(() => standby.stop());
  await primary.sql("ALTER SYSTEM SET synchronous_standby_names = '*'");
  await primary.sql("SELECT pg_reload_conf()");
  const state = () => primary.sql("SELECT sync_state FROM pg_stat_replication");
  await eventually("the standby to be synchronous", async () => (await state()) === "sync");

  // The standby comes first, so that the nodes must pass over it.
  const db = primary.url(database).replace("@", `@127.0.0.1:${standby.port},`);
  const cluster = new Cluster(["--no-rate-limits"], { urls: Array(3).fill({ db, bus: nats.url() }) });
  t.after(() => cluster.close());
  await cluster.start();
  const random = generator(1);
  const address = () => cluster.nodes[random(cluster.nodes.length)].wsUrl;
  const crowd = new Crowd({ random, address, thinkMs: () => random(20), awayMs: () => 0 });
  t.after(() => crowd.leave());
  for (let players = 0; players < 20; players++) crowd.add({ seek: { size: 7, k: 5, rated: true } });
  await crowd.allPlay();

  await primary.stop("SIGQUIT");
  await standby.sql("SELECT pg_promote()");
  await cluster.ready();
  await crowd.allPlay();

  crowd.leave();
  await cluster.restart({ signal: "SIGTERM" });
  assert.ok(crowd.testimony.games.size >= 10);
  await crowd.testimony.assertStored(cluster, crowd.testimony.games.keys());
});
