// The faults that a cluster must ride out. Each lasts for at least `ms`, and is mended when it returns.
import { setTimeout as sleep } from "node:timers/promises";

async function restart(service, signal, ms) {
  await service.stop(signal);
  await sleep(ms);
  await service.start();
}

const cutOff =
  (service, how) =>
  async ({ leader, ms }) => {
    leader.links[service][how]();
    await sleep(ms);
    leader.links[service].mend();
  };

/** Each takes {cluster, leader, other, ms, random}, where `other` is a node that does not lead. */
export const FAULTS = {
  "SIGKILL of the leader": ({ leader, ms }) => restart(leader, "SIGKILL", ms),
  "SIGTERM of the leader": ({ leader, ms }) => restart(leader, "SIGTERM", ms),
  "SIGKILL of another node": ({ other, ms }) => restart(other, "SIGKILL", ms),
  "SIGSTOP of the leader past its lease": async ({ cluster, leader, ms }) => {
    leader.signal("SIGSTOP");
    await Promise.all([sleep(ms), cluster.leader(cluster.nodes.filter((node) => node !== leader))]);
    leader.signal("SIGCONT");
  },
  "a restart of PostgreSQL": ({ cluster, ms, random }) =>
    restart(cluster.postgres, random(2) ? "SIGINT" : "SIGQUIT", ms),
  "a restart of NATS": ({ cluster, ms, random }) =>
    restart(cluster.nats, random(2) ? "SIGINT" : "SIGKILL", ms),
  "silence between the leader and PostgreSQL": cutOff("postgres", "blackHole"),
  "resets between the leader and PostgreSQL": cutOff("postgres", "reset"),
  "silence between the leader and NATS": cutOff("nats", "blackHole"),
  "resets between the leader and NATS": cutOff("nats", "reset"),
};
