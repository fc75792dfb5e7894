import assert from "node:assert/strict";
import { assertHas, autoplay, newPlayers, nextTable, playOut, watch, X_WINS } from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { hostTournament, rowOf } from "./support/tournaments.mjs";

const nameIn = (update, entrant) => rowOf(update, entrant).player.name;

/** A tournament with a roster, and `enter(client, name)`, which enters with that name's first code. */
async function withRoster(server, roster, fields = {}) {
  const cup = await hostTournament(server, [], { roster, ...fields });
  const { codes } = await cup.ask("watch");
  const code = Object.fromEntries(codes.map((line) => [line.name, line.code]));
  return { cup, code, enter: (client, name) => cup.ask("enter", client, { code: code[name] }) };
}

topic("a tournament's roster", () => {
  it("lets in only those with a code, under its name, and shows codes to the host alone", async (t) => {
    const server = await startServer(t);
    const { cup, code, enter } = await withRoster(server, ["Ada", " Ada ", "Zoë"]);
    assert.deepEqual(Object.keys(code), ["Ada", "Ada (2)", "Zoë"]);
    assert.equal(new Set(Object.values(code)).size, 3);
    const [student, typist, stranger] = await newPlayers(server, 3, { name: "NAME" });
    await cup.ask("watch", stranger);
    await stranger.refused(cup.request("enter"), "bad_code");
    for (const wrong of ["", "abcdefghjk", `${code.Ada}0`])
      await stranger.refused(cup.request("enter", { code: wrong }), "bad_code");

    await enter(student, "Zoë");
    const typed = ` ${code.Ada.slice(0, 5)}-${code.Ada.slice(5)}`.toUpperCase().replaceAll("0", "O");
    const update = await cup.ask("enter", typist, { code: typed });
    assert.deepEqual(
      [nameIn(update, student), nameIn(update, typist), update.not_entered],
      ["Zoë", "Ada", ["Ada (2)"]],
    );
    await student.refused(cup.request("enter", { code: code["Ada (2)"] }), "wrong_status");
    assert.equal((await cup.host.next((m) => m.standings?.length === 2)).codes.length, 3);
    await stranger.next((m) => m.standings?.length === 2);

    const pages = await Promise.all(
      ["", ".csv"].map((end) => server.http(`/api/tournaments/${cup.id}${end}`)),
    );
    const told = JSON.stringify([pages.map(({ text }) => text), student.received, stranger.received]);
    for (const secret of Object.values(code)) assert.ok(!told.includes(secret));
  });

  it("gives an entry and its results to a new player with its code, also after a restart", async (t) => {
    const server = await startServer(t);
    const { cup, enter } = await withRoster(server, ["Ada", "Zoë"], { games_per_pair: 4 });
    const [first, opponent] = await newPlayers(server, 2);
    await enter(first, "Ada");
    await enter(opponent, "Zoë");
    await cup.ask("start");
    await playOut(await nextTable(first, opponent), X_WINS);
    const underWay = await nextTable(first, opponent);

    const second = await server.player();
    const update = await enter(second, "Ada");
    assertHas(rowOf(update, second), { wins: 1, former_ids: [first.id], state: "playing" });
    await first.next((m) => m.standings && rowOf(m, second));
    await first.refused(cup.request("enter"), "bad_code");

    await server.restart();
    for (const { token } of [first, second, opponent]) autoplay(await server.player({ token }));
    cup.host = await server.player({ token: cup.host.token });
    const final = await cup.reaches({ status: "finished" });
    assertHas(rowOf(final, second), { wins: 2, losses: 2, forfeit_losses: 0 });
    const games = await cup.games();
    assert.equal(games[1].game, underWay.game);
    assert.deepEqual(
      games.map(({ x, o }) => (x === opponent.id ? o : x)),
      [first.id, first.id, second.id, second.id],
    );
    await (await server.player()).refused(
      cup.request("enter", { code: final.codes[0].code }),
      "wrong_status",
    );
  });

  it("issues codes anew, which takes back a removal before the start but not after it", async (t) => {
    const server = await startServer(t);
    const { cup, code, enter } = await withRoster(server, ["Ada", "Zoë", "Kim"]);
    const [thief, ada, zoe, kim, other] = await newPlayers(server, 5);
    await enter(thief, "Ada");
    await cup.ask("remove", cup.host, { player: thief.id });
    assert.match(
      (await ada.refused(cup.request("enter", { code: code.Ada }), "wrong_status")).message,
      /removed/,
    );
    await cup.host.refused(cup.request("new_code", { name: "Nobody" }), "bad_field");
    const { codes } = await cup.ask("new_code", cup.host, { name: "Ada" });
    assert.deepEqual(
      codes.map((line) => line.code === code[line.name]),
      [false, true, true],
    );
    await thief.refused(cup.request("enter", { code: code.Ada }), "bad_code");
    await cup.ask("enter", ada, { code: codes[0].code });
    await enter(zoe, "Zoë");
    await enter(kim, "Kim");

    await cup.ask("start");
    await cup.ask("remove", cup.host, { player: kim.id });
    const renewed = (await cup.ask("new_code")).codes;
    await enter(zoe, "Zoë");
    await other.refused(cup.request("enter", { code: renewed[2].code }), "wrong_status");
    const { message } = await kim.refused(cup.request("enter"), "wrong_status");
    assert.equal(message, "The host removed you from this tournament.");
    await server.restart();
    assert.deepEqual(
      (await (await server.player({ token: cup.host.token })).next("tournament")).codes,
      renewed,
    );
  });

  it("limits wrong codes by address, without telling a guesser the right one", async (t) => {
    const server = await startServer(t);
    const { cup, code, enter } = await withRoster(server, ["Ada", "Zoë"]);
    const [student, guesser] = await newPlayers(server, 2);
    for (let count = 0; count < 70; count++) await enter(student, "Ada");
    const guesses = [...Array(70).fill("abcdefghjk"), code.Zoë];
    for (const guess of guesses) guesser.send(cup.request("enter", { code: guess }));
    const errors = (await guesser.drain()).map((error) => error.code);
    assert.deepEqual([errors[59], errors.at(-1)], ["bad_code", "rate_limited"]);
    await enter(student, "Ada");
    await enter(await server.player({}, { localAddress: "127.0.0.2" }), "Zoë");
  });

  it("refuses a roster that is not a list of names, or would play too many games", async (t) => {
    const host = await (await startServer(t)).player();
    const create = (roster, fields) => ({ type: "tournament_create", name: "Cup", roster, ...fields });
    for (const roster of ["Ada", [], [7], ["x".repeat(33)], Array(129).fill("Ada")]) {
      assert.equal((await host.refused(create(roster), "bad_field")).field, "roster");
    }
    assert.match((await host.refused(create(["Ada", " "]), "bad_field")).message, /number 2/);
    await host.refused(create(Array(128).fill("Ada"), { games_per_pair: 4 }), "bad_field");
    const { roster } = await host.ask(create(Array(128).fill("é".repeat(32))), "tournament");
    assert.deepEqual([new Set(roster).size, roster.at(-1)], [128, `${"é".repeat(26)} (128)`]);
  });
});

topic("entrants' names", () => {
  it("tells namesakes apart, fixes names at the start, and then lets only the host change them", async (t) => {
    const server = await startServer(t);
    const entrants = await newPlayers(server, 3, { name: "NAME" });
    const cup = await hostTournament(server, entrants, { format: "swiss" });
    const rename = (client, name) => client.ask({ type: "rename", name }, "renamed");
    const names = async () => {
      const update = await server.json(`/api/tournaments/${cup.id}`);
      return entrants.map((entrant) => nameIn(update, entrant));
    };
    assert.deepEqual(await names(), ["NAME", "NAME (2)", "NAME (3)"]);
    await rename(entrants[2], "Ada");
    await cup.ask("start");
    entrants.push(await server.player({ name: "Ada" }));
    await cup.ask("enter", entrants[3]);
    await cup.ask("remove", cup.host, { player: entrants[0].id });
    for (const entrant of entrants) await rename(entrant, "Rude");
    assert.deepEqual(await names(), ["NAME", "NAME (2)", "Ada", "Ada (2)"]);

    await cup.ask("cancel");
    await cup.ask("rename", cup.host, { player: entrants[0].id, name: "Zoë" });
    await cup.ask("rename", cup.host, { player: entrants[1].id, name: "Ada" });
    await cup.host.refused(cup.request("rename", { player: cup.host.id, name: "Zoë" }), "bad_field");
    await cup.host.refused(cup.request("rename", { player: entrants[0].id, name: " " }), "bad_field");
    await server.restart();
    assert.deepEqual(await names(), ["Zoë", "Ada (3)", "Ada", "Ada (2)"]);
  });

  it("shows the tournament's names in its games, live, stored and forfeited", async (t) => {
    const server = await startServer(t);
    const { cup, enter } = await withRoster(server, ["Ada", "Zoë"]);
    const entrants = await newPlayers(server, 2, { name: "Rude" });
    await enter(entrants[0], "Ada");
    await enter(entrants[1], "Zoë");
    await cup.ask("start");
    const namesIn = ({ players }) => [players.x.name, players.o.name];
    assert.deepEqual(namesIn((await nextTable(...entrants)).state), ["Ada", "Zoë"]);
    await cup.ask("leave", entrants[0]);
    await server.restart();
    const [left, forfeited] = await cup.games();
    assert.deepEqual(namesIn(await watch(await server.player(), left.game)), ["Ada", "Zoë"]);
    assert.deepEqual(namesIn(await server.json(`/api/games/${forfeited.game}`)), ["Zoë", "Ada"]);
  });
});
