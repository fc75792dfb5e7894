import assert from "node:assert/strict";
import {
  assertHas,
  DRAW,
  invited,
  newPlayers,
  O_WINS,
  playOut,
  X_WINS,
  X_WINS_FIVE,
} from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

const FIVE = { size: 9, k: 5 };

/** Follows `next` to the end, and gives all the pages' items. */
async function allPages(server, path, key) {
  const items = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await server.json(`${path}&cursor=${encodeURIComponent(cursor)}`);
    items.push(...page[key]);
    cursor = page.next;
  }
  return items;
}

topic("a player's page", () => {
  it("has their results, and their ratings with ranks, the most played first", async (t) => {
    const server = await startServer(t);
    const players = [await server.player({ name: "Ada" }), await server.player({ bot: true })];
    const [ada, bot] = players;
    const page = { ...ada.welcome.player, online: true, challenges: true };
    assert.deepEqual(await server.json(`/api/players/${ada.id}`), {
      ...page,
      results: { won: 0, lost: 0, drawn: 0 },
      ratings: [],
    });

    await playOut(await invited(server, { ...FIVE, rated: true }, players), X_WINS_FIVE);
    await playOut(await invited(server, { rated: true }, players), DRAW);
    const { ratings } = await playOut(await invited(server, { rated: true }, players), O_WINS);
    await playOut(await invited(server, {}, players), O_WINS);
    await server.restart();
    const found = await server.json(`/api/players/${ada.id}`);
    assertHas(found, { online: false, results: { won: 1, lost: 2, drawn: 1 } });
    assert.equal(found.ratings.length, 2);
    assertHas(found.ratings[0], { size: 3, rating: ratings.x.rating, games: 2, provisional: true, rank: 2 });
    assertHas(found.ratings[1], {
      rows: 9,
      cols: 9,
      k: 5,
      rule: "freestyle",
      gravity: false,
      opening_rule: null,
      rank: 1,
    });
    assertHas(await server.json(`/api/players/${bot.id}`), {
      bot: true,
      results: { won: 2, lost: 1, drawn: 1 },
    });
  });

  it("exists for the computer, and for no made-up id", async (t) => {
    const server = await startServer(t);
    const ada = await server.player();
    const { players } = await ada.ask({ type: "create", opponent: "club" }, "state");
    assertHas(await server.json(`/api/players/${players.o.id}`), { level: "club", online: true });
    for (const id of ["x", `${ada.id}z`, (ada.id[0] === "a" ? "b" : "a") + ada.id.slice(1)]) {
      const { status, json } = await server.http(`/api/players/${id}`);
      assert.deepEqual([status, json.code], [404, "unknown_player"]);
    }
  });
});

topic("a player's games", () => {
  it("are ordered by their ends if asked, dated, filtered and paged", async (t) => {
    const server = await startServer(t);
    const players = await newPlayers(server, 2);
    const long = await invited(server, FIVE, players);
    const ended = [];
    for (const [settings, moves] of [
      [{ rated: true }, X_WINS],
      [{}, O_WINS],
      [{}, DRAW],
    ]) {
      const table = await invited(server, settings, players);
      await playOut(table, moves);
      ended.push(table.game);
    }
    const [won, lost, drawn] = ended;
    const before = Date.now();
    await playOut(long, X_WINS_FIVE);
    const playing = (await invited(server, {}, players)).game;

    const list = (query) => allPages(server, `/api/games?limit=2&player=${players[0].id}&${query}`, "games");
    for (const [query, expected] of Object.entries({
      "order=started": [playing, drawn, lost, won, long.game],
      "order=ended": [long.game, drawn, lost, won],
      "order=ended&result=won": [long.game, won],
      "result=lost": [lost],
      "result=drawn": [drawn],
      "rated=true": [won],
      "size=9&k=5": [long.game],
      "game=tic-tac-toe&rated=false&order=ended": [drawn, lost],
      "game=renju": [],
    })) {
      assert.deepEqual(
        (await list(query)).map(({ game }) => game),
        expected,
        query,
      );
    }
    const [unfinished, ...finished] = await list("");
    assert.equal(unfinished.ended_at, undefined);
    assert.ok(finished.at(-1).ended_at >= before && finished[0].ended_at <= before);
    for (const query of [
      "order=best",
      "rated=yes",
      "result=won",
      "size=2",
      `player=${players[0].id}&result=x`,
    ]) {
      assertHas((await server.http(`/api/games?${query}`)).json, { code: "bad_field" });
    }
  });
});

topic("the leaderboard", () => {
  it("pages through everyone in rank order, and gives one player's row with any page", async (t) => {
    const server = await startServer(t);
    const losers = [];
    for (let pair = 0; pair < 4; pair++) {
      const players = [await server.player({ bot: pair === 0 }), await server.player()];
      await playOut(await invited(server, { rated: true }, players), X_WINS);
      losers.push(players[1]);
    }
    const whole = await server.json("/api/leaderboard");
    assert.deepEqual(
      whole.players.map(({ rank }) => rank),
      [1, 2, 3, 4, 5, 6, 7, 8],
    );
    assertHas(whole, { next: null, player: undefined });
    for (const limit of [1, 3, 4]) {
      assert.deepEqual(await allPages(server, `/api/leaderboard?limit=${limit}`, "players"), whole.players);
    }
    const rowOf = async (id, query = "") =>
      (await server.json(`/api/leaderboard?limit=2&player=${id}&${query}`)).player;
    const { id } = losers.at(-1);
    assert.deepEqual(await rowOf(id), whole.players[7]);
    assert.equal((await rowOf(id, "who=humans")).rank, 7);
    for (const row of [await rowOf(id, "who=bots"), await rowOf(id, "size=4"), await rowOf("nobody")])
      assert.equal(row, null);
    for (const cursor of ["7", "_", "e_", "e1_nan", "q1_1500", "e1_1500x"]) {
      assert.equal((await server.http(`/api/leaderboard?cursor=${cursor}`)).status, 400, cursor);
    }
  });
});

topic("the token's cookie", () => {
  const PATH = "/api/identity/token";

  it("is set for one port, given back only from the cookie, and can be deleted", async (t) => {
    const server = await startServer(t);
    const { token } = await server.player();
    const keep = (body, headers) => server.http(PATH, { method: "PUT", body, headers });
    const recall = async (headers) => (await server.http(PATH, { headers })).json.token;
    const { status, headers } = await keep(token);
    assert.equal(status, 204);
    const [cookie, ...attributes] = headers["set-cookie"][0].split("; ");
    assert.deepEqual(attributes, ["Max-Age=34560000", "HttpOnly", "SameSite=Strict"]);
    assert.equal(await recall({ cookie: `other=1; x${cookie}z; ${cookie}; last=2` }), token);
    assert.equal(await recall({ cookie, host: "127.0.0.1:1" }), null);
    assert.equal(await recall({}), null);
    assert.match(
      (await keep(token, { origin: "https://games.example" })).headers["set-cookie"][0],
      /; Secure$/,
    );
    assert.match((await keep("")).headers["set-cookie"][0], /=; Max-Age=0;/);
    for (const body of ["a; Path=/", "a\r\nb: c", "a".repeat(129)])
      assert.equal((await keep(body)).status, 400);
    // Without leave to make this request, another site's page can't.
    assert.equal((await server.http(PATH, { method: "OPTIONS" })).status, 405);
  });
});
