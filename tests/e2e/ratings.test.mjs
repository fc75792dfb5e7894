import assert from "node:assert/strict";
import { sql } from "./support/database.mjs";
import {
  assertHas,
  DRAW,
  invited,
  move,
  newPlayers,
  paired,
  play,
  playOut,
  resume,
  X_WINS,
} from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

const rated = { rated: true };
const leaders = async (server, query = "") =>
  (await server.json(`/api/leaderboard?size=3&k=3&rule=freestyle${query}`)).players;

function assertNear(actual, expected) {
  assert.ok(Math.abs(actual - expected) <= 1, `${actual} is not about ${expected}`);
}

topic("ratings", () => {
  it("rates two newcomers by Glicko-2, in `over`, the game's state and the leaderboard", async (t) => {
    const server = await startServer(t);
    const table = await paired(server, rated);
    const { ratings } = await playOut(table, X_WINS);
    for (const [side, change] of [
      ["x", 162.31],
      ["o", -162.31],
    ]) {
      assertNear(ratings[side].change, change);
      assertNear(ratings[side].rating, 1500 + change);
      assertNear(ratings[side].deviation, 290.32);
      assert.equal(ratings[side].provisional, true);
    }
    await server.restart();
    assertHas(await server.json(`/api/games/${table.game}`), { ratings });
    const [first, second] = await leaders(server);
    assertHas(first, { ...table.x.welcome.player, games: 1, provisional: true });
    assertNear(first.rating, ratings.x.rating);
    assert.equal(second.id, table.o.id);
  });

  it("builds each change on the last, when games end together and across a restart", async (t) => {
    const server = await startServer(t);
    const [champion, ...others] = await newPlayers(server, 7);
    const tables = [];
    for (const other of others) tables.push(await invited(server, rated, [champion, other]));
    for (const table of tables) await play(table, X_WINS.slice(0, 4));
    const last = tables.pop();
    for (const { game } of tables) champion.send(move(game, 0, 2));
    const endings = (await champion.drain()).filter((message) => message.type === "over");
    await server.restart();
    endings.push(await playOut(await resume(server, last), [[0, 2]], 4));

    let rating = 1500;
    for (const { ratings } of endings) {
      assert.ok(ratings.x.change > 2);
      assertNear(ratings.x.rating, rating + ratings.x.change);
      rating = ratings.x.rating;
    }
    const [leader] = await leaders(server);
    assertHas(leader, { id: champion.id, games: 6 });
    assertNear(leader.rating, rating);
  });

  it("keeps a rating for each size, k and rule, and none for a casual game", async (t) => {
    const server = await startServer(t);
    const players = await newPlayers(server, 2);
    assert.equal((await playOut(await invited(server, {}, players), X_WINS)).ratings, undefined);
    for (const variant of [
      { size: 4, k: 3 },
      { size: 5, k: 3 },
      { size: 4, k: 3, rule: "exact" },
    ]) {
      const { ratings } = await playOut(await invited(server, { ...rated, ...variant }, players), X_WINS);
      assertNear(ratings.x.rating, 1662.31);
    }
    assert.deepEqual(await leaders(server), []);
    assert.equal((await server.json("/api/leaderboard?size=4&k=3&rule=exact")).players[0].games, 1);
    assert.deepEqual((await server.json("/api/leaderboard?size=4&k=4&rule=exact")).players, []);
  });

  it("stops calling a rating provisional after enough games", async (t) => {
    const server = await startServer(t);
    const players = await newPlayers(server, 2);
    let over;
    for (let games = 0; games < 25; games++)
      over = await playOut(await invited(server, rated, players), DRAW);
    assertHas(over.ratings.x, { rating: 1500, provisional: false });
    assertHas((await leaders(server))[0], { games: 25, provisional: false });
  });

  it("changes no rating until both have moved", async (t) => {
    const server = await startServer(t);
    const players = await newPlayers(server, 2);
    const resignAfter = async (plies) => {
      const table = await invited(server, rated, players);
      await play(table, X_WINS.slice(0, plies));
      return table.o.ask({ type: "resign", game: table.game }, { type: "over", game: table.game });
    };
    for (const plies of [0, 1]) assertHas(await resignAfter(plies), { result: "x", ratings: undefined });
    assert.deepEqual(await leaders(server), []);
    assertNear((await resignAfter(2)).ratings.x.rating, 1662.31);
    assertHas((await leaders(server))[0], { id: players[0].id, games: 1 });
  });

  it("ranks the established before one lucky game, until absence makes them provisional", async (t) => {
    const server = await startServer(t);
    const regulars = await newPlayers(server, 2);
    for (let games = 0; games < 25; games++) await playOut(await invited(server, rated, regulars), DRAW);
    const lucky = await invited(server, rated);
    await playOut(lucky, X_WINS);
    const ids = (players) => players.map(({ id }) => id).join();
    const before = await leaders(server);
    assert.equal(ids(before.slice(2)), ids([lucky.x, lucky.o]));

    const days = 400;
    await sql(server.db, `UPDATE ratings SET rated_at = rated_at - ${days * 86400000};`);
    const after = await leaders(server);
    assert.equal(ids(after), ids([lucky.x, ...before.slice(0, 2), lucky.o]));
    assertHas(after[1], { rating: 1500, provisional: true });
    const grown = Math.hypot(before[0].deviation, Math.sqrt(days) * 173.72 * 0.06);
    assert.ok(Math.abs(after[1].deviation - grown) < 3, `${after[1].deviation} is not about ${grown}`);
  });

  it("filters the leaderboard, and refuses a bad query", async (t) => {
    const server = await startServer(t);
    const [bot, human] = [await server.player({ bot: true }), await server.player()];
    await playOut(await invited(server, rated, [bot, human]), X_WINS);
    const ids = async (query) => (await leaders(server, query)).map((player) => player.id);
    assert.deepEqual(await ids(""), [bot.id, human.id]);
    assert.deepEqual(await ids("&who=humans"), [human.id]);
    assert.deepEqual(await ids("&who=bots"), [bot.id]);
    assert.deepEqual(await ids("&limit=1"), [bot.id]);
    for (const query of ["size=2", "size=3&k=4", "size=three", "rule=renju", "who=cats", "limit=0"]) {
      const { status, json } = await server.http(`/api/leaderboard?${query}`);
      assert.deepEqual([status, json.code], [400, "bad_field"], query);
    }
  });
});
