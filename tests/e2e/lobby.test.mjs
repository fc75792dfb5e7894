import assert from "node:assert/strict";
import { assertHas, cells, invited, newPlayers, nextTable, play, playOut, X_WINS } from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

const watchLobby = (client) => client.ask({ type: "lobby_watch" }, "lobby");
const lobbyWith = (client, seeks, online) =>
  client.next((message) => message.seeks?.length === seeks && message.online === online);
const seek = async (client, fields) => (await client.ask({ type: "seek", ...fields }, "seeking")).seek;

topic("the lobby", () => {
  it("lists seeks as they come and go, and counts players, not their tabs", async (t) => {
    const server = await startServer(t);
    const watcher = await server.player();
    assert.deepEqual(await watchLobby(watcher), { type: "lobby", seeks: [], seek_count: 0, online: 1 });
    const ada = await server.player({ name: "Ada" });
    const secondTab = await server.player({ token: ada.token });
    const id = await seek(ada, { size: 9, k: 4, rated: true, against: "humans" });
    const [listed] = (await lobbyWith(watcher, 1, 2)).seeks;
    assertHas(listed, {
      seek: id,
      player: ada.welcome.player,
      rows: 9,
      k: 4,
      rated: true,
      against: "humans",
    });

    secondTab.send({ type: "rename", name: "Ida" });
    await watcher.next((message) => message.seeks?.[0]?.player.name === "Ida");
    await watcher.drain();
    ada.drop();
    await lobbyWith(watcher, 0, 2);
    secondTab.drop();
    await lobbyWith(watcher, 0, 1);

    assert.deepEqual(await watcher.ask({ type: "lobby_unwatch" }, "unwatched"), { type: "unwatched" });
    const other = await server.player();
    await watchLobby(other);
    await seek(other);
    await lobbyWith(other, 1, 2);
    assert.deepEqual(await watcher.drain(), []);
  });

  it("gives a seek to the first who accepts, with its settings, and ends the taker's own", async (t) => {
    const server = await startServer(t);
    const [seeker, taker, late] = await newPlayers(server, 3);
    const id = await seek(seeker, { size: 7, k: 4, time: { move_ms: 60_000 } });
    const own = await seek(taker, { size: 5 });
    taker.send({ type: "accept", seek: id });
    const { state } = await nextTable(taker, seeker);
    assertHas(state, { kind: "paired", size: 7, k: 4, time: { move_ms: 60_000 } });
    for (const gone of [id, own, "nonsense", ""])
      await late.refused({ type: "accept", seek: gone }, "unknown_seek");
    await late.refused({ type: "accept" }, "bad_field");
    assertHas(await watchLobby(late), { seeks: [] });
  });

  it("refuses a seek to its maker, to those whom it excludes and to an older bot, and keeps it", async (t) => {
    const server = await startServer(t);
    const [seeker, person] = await newPlayers(server, 2);
    const [olderBot, bot] = [
      await server.player({ bot: true }),
      await server.player({ bot: true, variants: true }),
    ];
    const replaced = await seek(seeker);
    const id = await seek(seeker, { gravity: true, against: "bots" });
    await person.refused({ type: "accept", seek: replaced }, "unknown_seek");
    for (const client of [seeker, person, olderBot])
      await client.refused({ type: "accept", seek: id }, "wrong_status");
    await bot.ask({ type: "accept", seek: id }, { type: "state", gravity: true });
  });
});

topic("live games", () => {
  it("are those that are being played, people's first, and not those that someone left", async (t) => {
    const server = await startServer(t);
    const live = async (limit = 6) =>
      (await server.json(`/api/games?status=live&limit=${limit}`)).games.map(({ game }) => game);
    assert.deepEqual(await live(), []);
    const people = await invited(server);
    const bots = await invited(server, {}, await newPlayers(server, 2, { bot: true }));
    for (const table of [people, bots]) await play(table, cells("00"));
    await playOut(await invited(server), X_WINS);
    for (let left = 0; left < 6; left++) {
      const { x, o } = await invited(server);
      o.drop();
      await x.next("presence");
    }
    await people.x.ask({ type: "create" }, { status: "waiting" });
    assert.deepEqual(await live(), [people.game, bots.game]);
    assert.deepEqual(await live(1), [people.game]);
    assert.equal((await server.http(`/api/games?status=live&player=${people.x.id}`)).status, 400);
  });
});
