import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { assertIntact, sql } from "./support/database.mjs";
import { assertHas, invited, nextTable, paired, play, playOut, settle, X_WINS } from "./support/games.mjs";
import { admin, adminFails, startOwnedServer, turnedAway } from "./support/owner.mjs";
import { launch, root, tempFolder } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { hostTournament, rowOf } from "./support/tournaments.mjs";
import { eventually } from "./support/waiting.mjs";

/** Gives the name to all that can hold one. Returns the routes that show it. */
async function leaveTraces(server, player, other) {
  const both = [player, other];
  const rated = await paired(server, { rated: true }, both);
  await playOut(rated, X_WINS);

  const past = await hostTournament(server, both, { games_per_pair: 1 });
  await past.ask("start");
  const match = await nextTable(...both);
  await playOut(match, X_WINS);
  await past.reaches({ status: "finished" });

  const roll = await hostTournament(server, [], { roster: ["Stays Here", "Vanish On Roll"] });
  await roll.ask("enter", player, { code: (await roll.ask("watch")).codes[1].code });
  await roll.ask("rename", roll.host, { player: player.id, name: "Vanish By Host" });

  await player.ask({ type: "rename", name: "Vanish Later" }, "renamed");
  const { tournament: own } = await player.ask(
    { type: "tournament_create", name: "The VANISH LATER cup, by Vanish" },
    (m) => m.host?.id === player.id,
  );
  await settle(...both);
  const paths = [past.id, `${past.id}.csv`, `${past.id}.ndjson`, roll.id, own].map(
    (end) => `tournaments/${end}`,
  );
  paths.push("games", `games/${rated.game}`, `games/${rated.game}.sgf`, `games/${match.game}`, "leaderboard");
  return { paths: paths.map((path) => `/api/${path}`), rated, roll, own };
}

topic("erasure", () => {
  for (const who of ["the player", "the owner, after a restart"]) {
    it(`by ${who} leaves the name in no answer and no byte, and the games with their opponents`, async (t) => {
      const server = await startOwnedServer(t);
      const player = await server.player({ name: "Vanish First" });
      const other = await server.player({ name: "Other" });
      const { paths, rated, roll, own } = await leaveTraces(server, player, other);
      const running = await invited(server, { rated: true }, [player, other]);
      await play(running, X_WINS.slice(0, 2));
      const waiting = await player.ask({ type: "create" }, { type: "state", status: "waiting" });
      const challenge = await other.ask(
        { type: "create", invite: player.id },
        { type: "state", status: "waiting" },
      );
      await player.ask({ type: "offer", game: rated.game, what: "rematch" }, "offered");
      for (const path of paths) assert.match((await server.http(path)).text, /Vanish/, path);
      assert.notDeepEqual(await server.placesWith("Vanish"), []);

      if (who === "the player") {
        const tab = await server.player({ token: player.token });
        player.send({ type: "erase" });
        player.send({ type: "rename", name: "Vanish Again" });
        for (const connection of [player, tab]) {
          await connection.next("erased");
          assert.equal((await connection.closed()).code, 1000);
          assert.equal(connection.received.at(-1).type, "erased");
        }
        const card = { id: player.id, name: "Erased player", bot: false, erased: true };
        await other.next({ type: "player_renamed", player: card });
        await other.next({ type: "withdrawn", game: rated.game });
      } else {
        await server.restart();
        await admin(server, "erase", "Vanish Later");
        await admin(server, "erase", player.id);
      }
      assert.deepEqual(await server.placesWith("Vanish"), []);
      assert.match(server.log, new RegExp(`player ${player.id} was erased`));
      assert.doesNotMatch(server.log, /Vanish/);

      for (const restarts of [false, true]) {
        if (restarts) await server.restart();
        for (const path of paths) {
          const { status, text } = await server.http(path);
          assert.ok(status === 200 && !/vanish/i.test(text), `${path}: ${text}`);
        }
        await turnedAway(server, { token: player.token, name: "Back" }, "bad_token");
        assert.equal((await server.http(`/api/players/${player.id}`)).status, 404);
        assert.deepEqual(
          (await server.json("/api/leaderboard")).players.map(({ id }) => id),
          [other.id],
        );
        assert.equal((await server.json(`/api/games?player=${other.id}`)).games.length, 3);
        assertHas(await server.json(`/api/games/${running.game}`), { result: "o", reason: "resign" });
        for (const { game } of [waiting, challenge])
          assertHas(await server.json(`/api/games/${game}`), { result: "aborted" });
        assertHas(await server.json(`/api/tournaments/${own}`), { name: "Tournament", status: "finished" });
        assertHas(await server.json(`/api/tournaments/${roll.id}`), {
          roster: ["Stays Here", "Erased player 2"],
          standings: [],
        });
        await (await server.player({ token: other.token })).refused(
          { type: "create", invite: player.id },
          "unknown_player",
        );
      }
      await adminFails(server, ["rename", player.id, "Back"], /has been erased/);
      assert.equal(await sql(server.db, "SELECT count(*) FROM ratings;"), "1");
      await assertIntact(server.db);
    });
  }

  it("resigns a tournament game and forfeits the rest", async (t) => {
    const server = await startOwnedServer(t);
    const entrants = [await server.player({ name: "Vanish" }), await server.player()];
    const cup = await hostTournament(server, entrants, { games_per_pair: 4 });
    await cup.ask("start");
    const { game } = await nextTable(...entrants);
    await entrants[0].ask({ type: "erase" }, "erased");
    assertHas(await entrants[1].next({ type: "over", game }), { reason: "resign" });
    const final = await cup.reaches({ status: "finished" });
    assertHas(rowOf(final, entrants[1]), { wins: 4, forfeit_wins: 3 });
    assertHas(rowOf(final, entrants[0]).player, { name: "Erased player", erased: true });
    assert.doesNotMatch((await server.http(`/api/tournaments/${cup.id}.ndjson`)).text, /Vanish/);
  });

  it("goes on while a backup holds the WAL, and finishes after it, even across a crash", async (t) => {
    const server = await startOwnedServer(t);
    const player = await server.player({ name: "Vanish" });
    const reader = launch("sqlite3", [server.db], { interactive: true });
    t.after(() => reader.child.kill("SIGKILL"));
    reader.child.stdin.write("BEGIN; SELECT 'reading' FROM players LIMIT 1;\n");
    await eventually("the reader", () => reader.stdout.includes("reading"));
    await player.ask({ type: "erase" }, "erased");
    await playOut(await invited(server), X_WINS);
    await server.kill();
    reader.child.kill("SIGKILL");
    await reader.exited;
    assert.notDeepEqual(await server.placesWith("Vanish"), []);
    await server.start();
    await eventually("the name to go", async () => (await server.placesWith("Vanish")).length === 0);
  });

  it("reaches a name in a database of the first version", async (t) => {
    const folder = tempFolder();
    copyFileSync(join(root, "tests/e2e/fixtures/version-1.sqlite"), join(folder, "inarow.db"));
    const server = await startOwnedServer(t, [], { folder });
    assert.notDeepEqual(await server.placesWith("Zoë"), []);
    await admin(server, "erase", JSON.parse(await admin(server, "--json", "find", "Zoë")).players[0].id);
    assert.deepEqual(await server.placesWith("Zoë"), []);
  });
});
