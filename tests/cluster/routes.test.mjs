// Every node gives the same HTTP answers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { httpAnswers } from "../e2e/support/answers.mjs";
import { autoplay, invited, newPlayers, play, playOut, X_WINS, X_WINS_FIVE } from "../e2e/support/games.mjs";
import { hostTournament } from "../e2e/support/tournaments.mjs";
import { startCluster } from "./support/testbed.mjs";

test("every node answers as the leader does, about what is live too", async (t) => {
  const cluster = await startCluster(t, ["--no-rate-limits"]);
  const [rated, five] = [await invited(cluster, { rated: true }), await invited(cluster, { size: 15, k: 5 })];
  await playOut(rated, X_WINS);
  await playOut(five, X_WINS_FIVE);
  const [live, deserted] = [await invited(cluster), await invited(cluster)];
  const timed = await invited(cluster, { time: { move_ms: 600000 } });
  await Promise.all([live, deserted, timed].map((table) => play(table, X_WINS.slice(0, 2))));
  deserted.o.drop();
  await deserted.x.next({ type: "presence", online: false });
  const entrants = (await newPlayers(cluster, 3)).map((entrant) => autoplay(entrant));
  const [finished, open] = [await hostTournament(cluster, entrants), await hostTournament(cluster, [live.x])];
  await finished.ask("start");
  await finished.reaches({ status: "finished" });

  const tables = [rated, five, live, deserted];
  const players = tables.flatMap(({ x, o }) => [x.id, o.id]);
  const contents = { players, games: tables.map(({ game }) => game), tournaments: [finished.id, open.id] };
  const paths = [
    "/api/games?status=live",
    `/api/tournaments/${finished.id}.ndjson`,
    `/api/games/${timed.game}`,
    "/api/games/zzzzzzzzzzzz",
    ...players.map((id) => `/api/players/${id}`),
  ];
  const answersOf = async (node) => {
    const answers = await httpAnswers(node, contents);
    for (const path of paths) {
      const { status, json, text } = await node.http(path);
      answers[path] = { status, body: json ?? text };
    }
    // A running clock differs from one question to the next.
    return JSON.parse(JSON.stringify(answers), (key, value) =>
      key === "clock" && value?.running ? { ...value, x: value.x < value.o ? "less" : "full" } : value,
    );
  };

  const [leader, ...others] = cluster.order;
  const expected = await answersOf(leader);
  assert.deepEqual(
    [deserted.x, deserted.o].map(({ id }) => expected[`/api/players/${id}`].body.online),
    [true, false],
  );
  assert.equal(expected["/api/games?status=live"].body.games.length, 2);
  assert.equal(expected[`/api/games/${timed.game}`].body.clock.x, "less");
  for (const node of others) assert.deepEqual(await answersOf(node), expected);
});
