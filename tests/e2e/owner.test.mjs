import assert from "node:assert/strict";
import { lock } from "./support/database.mjs";
import {
  assertHas,
  invited,
  newPlayers,
  nextTable,
  paired,
  play,
  playOut,
  X_WINS,
} from "./support/games.mjs";
import { admin, adminFails, postAct, startOwnedServer, turnedAway } from "./support/owner.mjs";
import { it, topic } from "./support/topic.mjs";
import { hostTournament, rowOf } from "./support/tournaments.mjs";
import { eventually } from "./support/waiting.mjs";

const idsIn = (printed) => printed.match(/^\S+/gm);

topic("the owner", () => {
  it("finds players by id, link or part of a name, and acts only on a name that is one player's", async (t) => {
    const server = await startOwnedServer(t);
    const zoe = await server.player({ name: "Zoë" });
    const loud = await server.player({ name: "ＺＯË the 2nd" });
    const twins = [await server.player({ name: "Twin" }), await server.player({ name: "Twin", bot: true })];
    await server.player({ name: zoe.id });
    assert.deepEqual(idsIn(await admin(server, "find", "zoe\u0308")), [loud.id, zoe.id]);
    assert.deepEqual(idsIn(await admin(server, "find", "Zoë")), [zoe.id, loud.id]);
    for (const text of [zoe.id, `${server.url}/#/p/${zoe.id}`])
      assert.deepEqual(idsIn(await admin(server, "find", text)), [zoe.id]);
    assertHas(JSON.parse(await admin(server, "find", "twin", "--json")).players[0], {
      id: twins[1].id,
      bot: true,
    });

    await adminFails(server, ["find", "%"], /no player has/);
    await adminFails(server, ["erase", "Twin"], /Several players/);
    await adminFails(server, ["erase", "zoë"], /No player has that id or exactly that name/);
    await adminFails(server, ["ban", "Computer (easy)"], /built-in opponent/);
    await adminFails(server, ["rename", zoe.id, "a".repeat(33)], /`name` must have 1 to 32/);
    assert.deepEqual(idsIn(await admin(server, "rename", "Zoë", "Zed")), [zoe.id]);
    for (const [act, body, status] of [
      ["erase", {}, 400],
      ["erase", { player: 7 }, 400],
      ["erase", [], 400],
      ["ban", { player: zoe.id, addresses: "10.0.0.1" }, 400],
      ["destroy", {}, 404],
    ]) {
      assert.equal((await postAct(server, act, body)).status, status, JSON.stringify(body));
    }
  });

  it("renames a player everywhere, and the name stays locked until unlocked", async (t) => {
    const server = await startOwnedServer(t);
    const [rude, other] = [await server.player({ name: "Rude" }), await server.player()];
    const past = await hostTournament(server, [rude, other]);
    await past.ask("cancel");
    const roll = await hostTournament(server, [], { roster: ["Ada Roll"] });
    await roll.ask("enter", rude, { code: (await roll.ask("watch")).codes[0].code });
    const cup = await hostTournament(server, [rude, other]);
    await cup.ask("start");
    const { game } = await nextTable(rude, other);

    assert.match(await admin(server, "rename", rude.id, " Polite "), /name locked\) {2}"Polite"/);
    assertHas(await rude.next("renamed"), { name_locked: true });
    assert.match(JSON.stringify(await other.next({ type: "state", game })), /Polite/);
    await rude.refused({ type: "rename", name: "Rude" }, "name_locked");
    for (const restarts of [false, true]) {
      if (restarts) await server.restart();
      const { welcome } = await server.player({ token: rude.token, name: "Rude" });
      assert.deepEqual([welcome.player.name, welcome.name_locked], ["Polite", true]);
      for (const path of [
        `tournaments/${past.id}`,
        `tournaments/${cup.id}`,
        `games/${game}`,
        `players/${rude.id}`,
      ]) {
        const { text } = await server.http(`/api/${path}`);
        assert.ok(text.includes("Polite") && !text.includes("Rude"), text);
      }
      assert.equal(rowOf(await server.json(`/api/tournaments/${roll.id}`), rude).player.name, "Ada Roll");
    }

    await admin(server, "unlock", rude.id);
    await server.restart();
    const { welcome } = await server.player({ token: rude.token, name: "Own" });
    assert.deepEqual([welcome.player.name, welcome.name_locked], ["Own", undefined]);
  });

  it("bans a player from play and the leaderboard, and unbans them with their rating", async (t) => {
    const server = await startOwnedServer(t);
    const finished = await paired(server, { rated: true });
    await playOut(finished, X_WINS);
    const { x: cheat, o: other } = finished;
    const running = await invited(server, {}, [cheat, other]);
    const cup = await hostTournament(server, [cheat]);
    const tab = await server.player({ token: cheat.token });
    await cheat.ask({ type: "seek", size: 4 }, "seeking");
    const ranks = async () =>
      (await server.json("/api/leaderboard")).players.map((row) => [row.id, row.rank]);
    const before = await server.json("/api/leaderboard");

    await admin(server, "ban", cheat.id);
    assert.match(server.log, new RegExp(`admin from 127.0.0.1: ban player ${cheat.id}`));
    for (const connection of [cheat, tab]) {
      assertHas(await connection.next("error"), { code: "banned" });
      assert.deepEqual(await connection.closed(), { code: 1008, reason: "banned" });
    }
    assertHas(await other.next({ type: "over", game: running.game }), { result: "o", reason: "resign" });
    await other.refused({ type: "offer", game: running.game, what: "rematch" }, "wrong_status");
    await other.refused({ type: "create", invite: cheat.id }, "challenges_off");
    assert.equal(await server.metric("inarow_seeks"), 0);
    for (const restarts of [false, true]) {
      if (restarts) await server.restart();
      await turnedAway(server, { token: cheat.token }, "banned");
      assert.deepEqual(await ranks(), [[other.id, 1]]);
      const profile = await server.json(`/api/players/${cheat.id}`);
      assert.deepEqual(
        [profile.banned, profile.ratings[0].games, profile.ratings[0].rank],
        [true, 1, undefined],
      );
      assert.deepEqual((await server.json(`/api/tournaments/${cup.id}`)).standings, []);
      assert.deepEqual(idsIn(await admin(server, "bans")), [cheat.id]);
    }

    await admin(server, "unban", cheat.id);
    assert.deepEqual(await server.json("/api/leaderboard"), before);
    await server.restart();
    assert.equal((await server.player({ token: cheat.token })).id, cheat.id);
  });

  it("resigns the games of a banned player who is offline, and that nobody has in memory", async (t) => {
    const server = await startOwnedServer(t);
    const table = await invited(server);
    await play(table, X_WINS.slice(0, 2));
    await server.restart();
    await admin(server, "ban", table.o.id);
    assertHas(await server.json(`/api/games/${table.game}`), { result: "x", reason: "resign" });
  });

  it("takes a name off the screen of an opponent whose game is over, after its player has gone", async (t) => {
    const server = await startOwnedServer(t);
    const { x: rude, o: other } = await invited(server);
    await admin(server, "ban", rude.id);
    await server.metricReaches("inarow_rooms", 0);
    await admin(server, "rename", rude.id, "Polite");
    assertHas((await other.next("player_renamed")).player, { id: rude.id, name: "Polite" });
    await admin(server, "erase", rude.id);
    assertHas((await other.next("player_renamed")).player, { id: rude.id, name: "Erased player" });
  });

  it("bans a range of addresses, which erasing does not lift, and can still act from it", async (t) => {
    const server = await startOwnedServer(t, ["--trusted-proxy", "127.0.0.1"]);
    const from = (address) => ({ headers: { "X-Forwarded-For": address } });
    const inside = await server.player({}, from("203.0.113.7"));
    const outside = await server.player({}, from("203.0.114.7"));
    assert.match(await admin(server, "find", inside.id), /from 203\.0\.113\.7\)/);

    assert.equal(await admin(server, "ban", "203.0.113.99/24"), "203.0.113.0/24  (banned)\n");
    assert.match((await inside.next("error")).message, /banned your address/);
    assert.equal((await inside.closed()).code, 1008);
    assert.deepEqual(await outside.drain(), []);
    for (const address of ["2001:db8:1:2::9", "::1"]) await admin(server, "ban", address);
    await admin(server, "erase", inside.id);
    for (const restarts of [false, true]) {
      if (restarts) await server.restart();
      for (const address of ["203.0.113.200", "::ffff:203.0.113.1", "2001:db8:1:2:ffff::1"]) {
        for (const hello of [{}, { token: outside.token }])
          await turnedAway(server, hello, "banned", from(address));
      }
      for (const address of ["203.0.112.255", "2001:db8:1:3::9"]) await server.player({}, from(address));
    }
    assert.deepEqual(idsIn(await admin(server, "bans")), ["::/64", "203.0.113.0/24", "2001:db8:1:2::/64"]);

    await adminFails(server, ["unban", "203.0.113.7"], /no ban on exactly 203.0.113.7\/32/);
    await adminFails(server, ["ban", "203.0.113.0/33"], /must be an IP address, or a range/);
    await admin(server, "ban", "0.0.0.0/0");
    await turnedAway(server, {}, "banned");
    for (const range of ["0.0.0.0/0", "203.0.113.0/24"]) await admin(server, "unban", range);
    await server.restart();
    await server.player({}, from("203.0.113.7"));
  });

  it("ends a tournament with its games, also twice", async (t) => {
    const server = await startOwnedServer(t);
    const entrants = await newPlayers(server, 2);
    const cup = await hostTournament(server, entrants);
    await cup.ask("start");
    const { game } = await nextTable(...entrants);
    await admin(server, "end", `${server.url}/#/t/${cup.id}`);
    assertHas(await entrants[0].next({ type: "over", game }), {
      result: "aborted",
      detail: "tournament_ended",
    });
    await cup.reaches({ status: "finished" });
    assert.match(server.log, new RegExp(`end tournament ${cup.id}`));
    await server.restart();
    assert.equal((await server.json(`/api/tournaments/${cup.id}`)).status, "finished");
    assert.equal(await admin(server, "end", cup.id), `${cup.id}  (finished)\n`);
    await adminFails(server, ["end", "nonsense"], /no such tournament/);
  });

  it("is told that nothing was done while storage fails", async (t) => {
    const server = await startOwnedServer(t);
    const player = await server.player();
    const release = await lock(t, server.db);
    player.send({ type: "create" });
    await eventually("the outage", async () => (await server.http("/healthz")).status === 503);
    await adminFails(server, ["ban", player.id], /nothing was done/);
    await release();
    await eventually("its end", async () => (await server.http("/healthz")).status === 200);
    assert.equal(await admin(server, "bans"), "Nobody is banned.\n");
  });
});
