// Faults of every kind, under timed games and a tournament.
// INAROW_FAULTS says how many (each kind once by default), and INAROW_SEED which.
import assert from "node:assert/strict";
import { test } from "node:test";
import { generator } from "../e2e/support/dice.mjs";
import { assertHas, newPlayers } from "../e2e/support/games.mjs";
import { hostTournament } from "../e2e/support/tournaments.mjs";
import { FAULTS } from "./support/faults.mjs";
import { Crowd } from "./support/players.mjs";
import { ownNats, ownPostgres, startCluster } from "./support/testbed.mjs";

const KINDS = Object.keys(FAULTS);
const COUNT = Number(process.env.INAROW_FAULTS ?? KINDS.length);
const SEED = Number(process.env.INAROW_SEED ?? 1);
const GAMES = 50;
const ENTRANTS = 6;
const MOVE_MS = 3000;
/** A game that is charged for an outage of this length is lost. */
const LONG_MS = MOVE_MS + 500;
const SETTINGS = { size: 7, k: 5, rated: true, time: { move_ms: MOVE_MS } };

/** Each kind comes once in every round. In the first it is long, and later it may be over before it is noticed. */
function* schedule(random) {
  let left = [];
  for (let index = 0; index < COUNT; index++) {
    if (!left.length) left = [...KINDS];
    const [kind] = left.splice(random(left.length), 1);
    yield { kind, ms: index < KINDS.length ? LONG_MS : random(2 * LONG_MS) };
  }
}

async function startTournament(cluster, crowd) {
  const entrants = await newPlayers(cluster, ENTRANTS);
  const cup = await hostTournament(cluster, entrants, { ...SETTINGS, games_per_pair: 1000 });
  const players = entrants.map(({ token }) => crowd.add({ token }));
  await crowd.until("the entrants", () => players.every(({ welcomedAt }) => welcomedAt));
  await Promise.all(entrants.map((entrant) => entrant.close()));
  await cup.ask("start");
  await cup.host.close();
  return cup;
}

/** Every game, in the order in which they ended. */
async function storedGames(cluster) {
  const games = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await cluster.json(`/api/games?order=ended&limit=100${cursor && `&cursor=${cursor}`}`);
    games.push(...page.games);
    cursor = page.next;
  }
  return games.reverse();
}

/** Each change starts from the rating that the last one left, and the profile is where the last one ends. */
async function assertRatedOnce(cluster, { id }, games) {
  const changes = games.flatMap(({ players, ratings }) =>
    ["x", "o"].filter((side) => players[side].id === id).map((side) => ratings[side]),
  );
  let last = 1500;
  for (const { rating, change } of changes) {
    assert.ok(Math.abs(rating - change - last) <= 1, `${id} went from ${last} by ${change} to ${rating}`);
    last = rating;
  }
  const { ratings, results } = await cluster.json(`/api/players/${id}`);
  assertHas(ratings[0], { rating: last, games: changes.length });
  assert.equal(results.won + results.lost + results.drawn, changes.length);
}

async function assertScoredOnce(cluster, cup, games) {
  const { standings, games_played } = await cluster.json(`/api/tournaments/${cup.id}`);
  const played = games.filter(({ tournament }) => tournament === cup.id);
  assert.equal(games_played, played.length);
  for (const { player, wins } of standings)
    assert.equal(wins, played.filter(({ players, result }) => players[result]?.id === player.id).length);
}

test(`${COUNT} faults lose no move, fork no game, lose none on time and rate none twice`, async (t) => {
  const services = { postgres: await ownPostgres(t), nats: await ownNats(t) };
  const cluster = await startCluster(t, ["--no-rate-limits"], { ...services, proxied: true });
  const [fate, whim] = [generator(SEED), generator(SEED + 1)];
  const crowd = new Crowd({
    random: whim,
    address: () => cluster.nodes[whim(cluster.nodes.length)].wsUrl,
    thinkMs: () => whim(400),
    // Some come back later than their clocks would allow, had those not stopped.
    awayMs: () => (whim(5) ? whim(200) : LONG_MS),
  });
  t.after(() => crowd.leave());
  const cup = await startTournament(cluster, crowd);
  for (let seekers = 0; seekers < 2 * GAMES; seekers++) crowd.add({ seek: SETTINGS });
  await crowd.allPlay();

  const assertNoneLost = () => {
    for (const [game, { reason = "line" }] of crowd.testimony.games)
      assert.match(reason, /line|full/, `${game} ended by ${reason}`);
  };
  for (const { kind, ms } of schedule(fate)) {
    const [leader, ...others] = await cluster.ready();
    try {
      await FAULTS[kind]({ cluster, leader, other: others[fate(others.length)], ms, random: fate });
      await cluster.ready();
      await crowd.allPlay();
      assertNoneLost();
    } catch (error) {
      t.diagnostic(`seed ${SEED}, after ${ms} ms of ${kind}, with node ${leader.port} leading before`);
      for (const node of cluster.nodes) t.diagnostic(`node ${node.port}:\n${node.log.slice(-2000)}`);
      throw error;
    }
  }

  crowd.seeking = false;
  await cup.ask("pause", await cluster.player({ token: cup.host.token }));
  crowd.thinkMs = () => 0;
  const playing = async () => (await cluster.json("/api/games?status=playing")).games.length;
  await crowd.until("the last games to end", async () => !(await playing()));

  // What is checked from here on comes from the database alone.
  crowd.leave();
  await cluster.restart({ signal: "SIGTERM" });
  const games = await storedGames(cluster);
  assert.deepEqual(new Set(games.map(({ game }) => game)), new Set(crowd.testimony.games.keys()));
  for (const game of games) {
    crowd.testimony.assertKept(game);
    assert.match(game.reason, /line|full/);
  }
  for (const player of crowd.players) await assertRatedOnce(cluster, player, games);
  await assertScoredOnce(cluster, cup, games);
  const moves = games.reduce((sum, { ply }) => sum + ply, 0);
  t.diagnostic(
    `${moves} moves in ${games.length} games, ${games.filter((g) => g.tournament).length} in the tournament`,
  );
});
