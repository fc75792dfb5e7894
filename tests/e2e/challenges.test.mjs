import assert from "node:assert/strict";
import {
  assertHas,
  invited,
  newPlayers,
  nextTable,
  playOut,
  settle,
  typesIn,
  watch,
  X_WINS,
} from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { eventually } from "./support/waiting.mjs";

const challengeOf = (player, fields) => ({ type: "create", invite: player.id, ...fields });
const challenge = async (by, to, fields) =>
  (await by.ask(challengeOf(to, fields), { status: "waiting" })).game;
const playTheComputer = (client) => client.ask({ type: "create", opponent: "easy" }, { kind: "computer" });
const comeBack = (server, { token }) => server.player({ token });

async function leave(server, client) {
  await client.close();
  await eventually(
    "the player to be offline",
    async () => !(await server.json(`/api/players/${client.id}`)).online,
  );
}

topic("a challenge", () => {
  it("reaches each of the player's tabs, and only they can join", async (t) => {
    const server = await startServer(t);
    const [ada, bob, stranger] = await newPlayers(server, 3);
    const secondTab = await comeBack(server, bob);
    const game = await challenge(ada, bob, { size: 9, k: 5, rated: true, side: "o" });
    for (const tab of [bob, secondTab]) {
      assertHas(await tab.next("challenged"), {
        game,
        player: ada.welcome.player,
        size: 9,
        rated: true,
        side: "x",
      });
    }
    assertHas(await watch(stranger, game), { invited: bob.welcome.player, you: null });
    assertHas(await server.json(`/api/games/${game}`), { invited: bob.welcome.player });
    await stranger.refused({ type: "join", game }, "not_a_player");
    for (const client of [stranger, ada])
      await client.refused({ type: "decline", game, what: "challenge" }, "not_a_player");
    await bob.refused({ type: "cancel", game }, "not_a_player");
    await bob.refused({ type: "offer", game, what: "challenge" }, "bad_field");

    bob.send({ type: "join", game });
    assertHas((await nextTable(secondTab, ada)).state, {
      game,
      you: "x",
      kind: "invited",
      invited: undefined,
    });
    await bob.refused({ type: "decline", game, what: "challenge" }, "wrong_status");
    assert.deepEqual(typesIn(await (await comeBack(server, bob)).drain()), ["state"]);
  });

  it("waits for a player who is away, through a crash", async (t) => {
    const server = await startServer(t);
    const [ada, bob] = await newPlayers(server, 2);
    await leave(server, bob);
    const game = await challenge(ada, bob);
    await server.restart();
    const back = await comeBack(server, bob);
    assert.deepEqual(back.welcome.games, []);
    assertHas(await back.next("challenged"), { game });
    await back.ask({ type: "join", game }, { status: "playing" });
  });

  it("is declined, withdrawn, cancelled or lapses, and the invited player never hears of a game of theirs", async (t) => {
    const server = await startServer(t);
    const [ada, bob] = await newPlayers(server, 2);
    const what = "challenge";
    for (const [client, request, toAda, toBob, detail] of [
      [bob, { type: "decline", what }, ["declined", "over"], { type: "declined", side: "o" }, "declined"],
      [ada, { type: "withdraw", what }, ["withdrawn", "over"], { type: "withdrawn", side: "x" }],
      [ada, { type: "cancel" }, ["cancelled", "over"], { type: "withdrawn", side: "x" }],
      [ada, null, ["state", "over"], { type: "withdrawn", side: "x", lapsed: true }, "lapsed"],
    ]) {
      const game = await challenge(ada, bob);
      await settle(ada, bob);
      client.send(request ? { game, ...request } : { type: "create", opponent: "easy" });
      assert.deepEqual(await bob.next(), { game, what, ...toBob });
      const heard = await ada.drain();
      assert.deepEqual(typesIn(heard), toAda);
      assertHas(heard[1], { game, result: "aborted", reason: "cancelled", detail });
      assert.deepEqual(await bob.drain(), []);
      await bob.refused({ type: "join", game }, "game_over");
    }
    assert.deepEqual(await (await comeBack(server, bob)).drain(), []);
  });

  it("lapses even if neither player is online when the challenger's other game starts", async (t) => {
    const server = await startServer(t);
    const [ada, bob, kim] = await newPlayers(server, 3);
    const [toBob, toKim] = [await challenge(ada, bob), await challenge(ada, kim)];
    await server.restart();
    const back = await comeBack(server, kim);
    await back.ask({ type: "join", game: toKim }, { status: "playing" });
    await eventually("the lapse", async () => (await server.json(`/api/games/${toBob}`)).detail === "lapsed");
  });

  it("stands when the invited player starts a game, and is no reason to end an open invitation", async (t) => {
    const [ada, bob] = await newPlayers(await startServer(t), 2);
    const game = await challenge(ada, bob);
    const open = await ada.ask({ type: "create" }, { status: "waiting" });
    await playTheComputer(bob);
    await bob.ask({ type: "join", game }, { status: "playing" });
    assertHas(await watch(bob, open.game), { status: "waiting" });
  });

  it("has a paired game's time limits once a bot has joined it, after a crash too, but not between people", async (t) => {
    const server = await startServer(t, ["--first-move-timeout", 600]);
    const ada = await server.player();
    const games = [];
    for (const opponent of [await server.player(), await server.player({ bot: true })]) {
      const game = await challenge(ada, opponent);
      const { deadline_ms } = await opponent.ask({ type: "join", game }, "state");
      assert.equal(deadline_ms > 0, opponent.welcome.player.bot);
      games.push(game);
    }
    // Nobody comes back, so the server must find the game by itself.
    await server.restart({ flags: ["--first-move-timeout", 0.2, "--grace", 0.2] });
    const [friendly, withBot] = games.map((game) => () => server.json(`/api/games/${game}`));
    await eventually("the game to end", async () => (await withBot()).status === "over");
    assertHas(await withBot(), { result: "aborted", detail: "no_first_move" });
    assertHas(await friendly(), { status: "playing" });
  });

  it("can be turned off, which declines those that wait and lasts through a crash", async (t) => {
    const server = await startServer(t);
    const [ada, bob] = await newPlayers(server, 2);
    const secondTab = await comeBack(server, bob);
    assert.equal(bob.welcome.challenges, true);
    const game = await challenge(ada, bob);
    bob.send({ type: "preferences", challenges: false });
    assert.deepEqual(await secondTab.next("preferences"), { type: "preferences", challenges: false });
    assertHas(await ada.next("over"), { game, detail: "declined" });
    await bob.ask({ type: "rename", name: "Bob" }, "renamed");
    await server.restart();
    const adaAgain = await comeBack(server, ada);
    await adaAgain.refused(challengeOf(bob), "challenges_off");
    assertHas(await server.json(`/api/players/${bob.id}`), { challenges: false });
    const bobAgain = await comeBack(server, bob);
    assert.equal(bobAgain.welcome.challenges, false);
    await bobAgain.ask({ type: "preferences", challenges: true }, "preferences");
    await challenge(adaAgain, bob);
  });

  it("needs another player who exists, and starts at once against the computer", async (t) => {
    const server = await startServer(t);
    const [ada, bob] = await newPlayers(server, 2);
    const wrongSecret = (bob.id[0] === "a" ? "b" : "a") + bob.id.slice(1);
    for (const id of ["", "nobody!", wrongSecret, `${bob.id}zz`])
      await ada.refused(challengeOf({ id }), "unknown_player");
    await ada.refused(challengeOf(ada), "bad_field");
    await ada.refused(challengeOf(bob, { opponent: "easy" }), "bad_field");
    const computer = (await playTheComputer(ada)).players.o;
    const again = await ada.ask(challengeOf(computer, { rated: true }), "state");
    assertHas(again, { kind: "computer", status: "playing", rated: false });
  });

  it("is limited to three from one player and twenty to one, also while they are away", async (t) => {
    const server = await startServer(t);
    const [bob, last, ...others] = await newPlayers(server, 9);
    await leave(server, bob);
    for (let made = 0; made < 20; made++) {
      const challenger = others[Math.floor(made / 3)];
      await challenge(challenger, bob);
      if (made === 2)
        assert.match((await challenger.refused(challengeOf(bob), "too_many")).message, /3 challenges/);
    }
    await server.restart();
    const refusal = await (await comeBack(server, last)).refused(challengeOf(bob), "too_many");
    assert.match(refusal.message, /20 challenges waiting/);
    assert.equal((await (await comeBack(server, bob)).drain()).length, 20);
  });
});

topic("a rematch offer", () => {
  async function offered(server) {
    const table = await invited(server);
    await playOut(table, X_WINS);
    table.x.send({ type: "offer", game: table.game, what: "rematch" });
    assertHas(await table.o.next("offered"), { player: table.x.welcome.player });
    return table;
  }

  it("is in both players' welcome, after a crash too, until it is withdrawn", async (t) => {
    const server = await startServer(t);
    const { game, x, o } = await offered(server);
    await server.restart();
    const [oAgain, xAgain] = [await comeBack(server, o), await comeBack(server, x)];
    for (const { welcome } of [oAgain, xAgain]) {
      assert.deepEqual(welcome.rematch_offers, [{ game, by: x.welcome.player, to: o.welcome.player }]);
    }
    xAgain.send({ type: "withdraw", game, what: "rematch" });
    assert.deepEqual(await oAgain.next(), { type: "withdrawn", game, what: "rematch", side: "x" });
    assert.equal((await comeBack(server, o)).welcome.rematch_offers, undefined);
    await oAgain.ask({ type: "offer", game, what: "rematch" }, { type: "offered", side: "o" });
  });

  it("lapses when its maker starts another game, and not when the other does", async (t) => {
    const server = await startServer(t);
    const { game, x, o } = await offered(server);
    await playTheComputer(o);
    assert.equal((await watch(o, game)).offers.length, 1);
    await playTheComputer(x);
    assertHas(await o.next("withdrawn"), { game, what: "rematch", side: "x", lapsed: true });
    assert.deepEqual((await server.json(`/api/games/${game}`)).offers, []);
  });

  it("is one of at most twenty that a player has open", async (t) => {
    const server = await startServer(t);
    const players = await newPlayers(server, 2);
    const offers = [];
    while (offers.length < 21) {
      const { game, x } = await invited(server, {}, players);
      await x.ask({ type: "resign", game }, "over");
      offers.push({ type: "offer", game, what: "rematch" });
    }
    const oneTooMany = offers.pop();
    for (const offer of offers) await players[0].ask(offer, "offered");
    await players[0].refused(oneTooMany, "too_many");
  });
});

topic("a new name", () => {
  it("reaches the opponent, watchers, a challenged player and the last opponent, once each", async (t) => {
    const server = await startServer(t);
    const [ada, earlier, opponent, watcher, challenged, stranger] = await newPlayers(server, 6);
    const tables = [await invited(server, {}, [ada, opponent]), await invited(server, {}, [ada, opponent])];
    await playOut(await invited(server, {}, [ada, earlier]), X_WINS);
    for (const { game } of tables) await watch(watcher, game);
    await challenge(ada, challenged);
    await settle(ada, earlier, opponent, watcher, challenged);
    for (const _repeat of [1, 2]) await ada.ask({ type: "rename", name: "Ida" }, "renamed");
    const told = [{ type: "player_renamed", player: { id: ada.id, name: "Ida", bot: false } }];
    for (const client of [earlier, opponent, watcher, challenged])
      assert.deepEqual(await client.drain(), told);
    for (const client of [ada, stranger]) assert.deepEqual(await client.drain(), []);
  });
});
