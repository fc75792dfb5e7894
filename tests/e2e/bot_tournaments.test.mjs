// The two example bots and `inarow bot` in tournaments with a roster, or with rounds.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { commands, createTournament, entrants, startBot } from "../bots/programs.mjs";
import { startServer, tempFolder } from "./support/server.mjs";

for (const [title, command] of Object.entries(commands)) {
  /** A tournament with a roster, and a way to start a bot in it. */
  async function withRoster(t) {
    const server = await startServer(t);
    const host = await server.player();
    const create = { type: "tournament_create", name: "Cup", roster: ["Ada L", "Bob", "Cy"] };
    const { tournament, codes } = await host.ask(create, "tournament");
    const start = (flags, options) =>
      startBot(t, command, { url: server.wsUrl, tournament, ...flags }, options);
    return { server, host, tournament, codes: codes.map(({ code }) => code), start };
  }

  describe(title, { concurrency: 3 }, () => {
    test("two codes in one folder are two entrants, under the roster's names", async (t) => {
      const { host, tournament, codes, start } = await withRoster(t);
      const cwd = tempFolder();
      const ada = start({ code: codes[0] }, { cwd });
      await ada.prints(/^Entered Cup as Ada L$/m);
      const bob = start({ code: codes[1] }, { cwd });
      await entrants(host, 2);
      host.send({ type: "tournament_start", tournament });
      assert.match((await bob.exits()).stdout, /against Ada L\nThe tournament is over: rank [12]/);
      await ada.exits();
    });

    test("exits when its code is wrong, or missing", async (t) => {
      const { start } = await withRoster(t);
      assert.match((await start({ code: "WRONGWRONG" }).exits(1)).stderr, /bad_code/);
      assert.match((await start({}).exits(1)).stderr, /Add --code/);
    });

    test("exits when its entry is taken over, and gets it back when it is run again", async (t) => {
      const { codes, start } = await withRoster(t);
      const cwd = tempFolder();
      const first = start({ code: codes[0] }, { cwd });
      await first.prints(/^Entered/m);
      const second = start({ code: codes[0] });
      assert.match((await first.exits(1)).stderr, /taken over this entry/);
      await second.prints(/^Entered/m);
      await start({ code: codes[0] }, { cwd }).prints(/^Entered Cup as Ada L$/m);
      assert.match((await second.exits(1)).stderr, /taken over this entry/);
    });

    for (const started of [false, true]) {
      test(`exits when the host removes it ${started ? "after" : "before"} the start`, async (t) => {
        const { server, host, tournament, codes, start } = await withRoster(t);
        const bot = start({ code: codes[0] });
        await bot.prints(/^Entered/m);
        const player = (await entrants(host, 1)).standings[0].player.id;
        if (started) {
          // Two who never move keep the tournament going.
          for (const code of codes.slice(1)) {
            await (await server.player()).ask({ type: "tournament_enter", tournament, code }, "tournament");
          }
          await host.ask({ type: "tournament_start", tournament }, { status: "running" });
        }
        host.send({ type: "tournament_remove", tournament, player });
        assert.match((await bot.exits(1)).stderr, /removed/);
      });
    }
  });
}

test("all three stay through a Swiss's rounds and byes, and say their rank", async (t) => {
  const server = await startServer(t);
  const host = await server.player();
  const tournament = await createTournament(host, { format: "swiss", rounds: 3, auto_rounds: false });
  const bots = Object.entries(commands).map(([name, command]) => ({
    name,
    program: startBot(t, command, { url: server.wsUrl, name, tournament }),
  }));
  await entrants(host, 3);
  host.send({ type: "tournament_start", tournament });
  const byeRounds = new Map();
  for (const round of [1, 2]) {
    const { bye, standings } = await host.next({ type: "tournament", round, awaits_next_round: true });
    const { name } = standings.find(({ player }) => player.id === bye).player;
    byeRounds.set(name, round);
    await bots.find((bot) => bot.name === name).program.prints(/you have a bye/);
    host.send({ type: "tournament_next_round", tournament });
  }
  const { standings } = await host.next({ type: "tournament", status: "finished" });
  for (const { name, program } of bots) {
    const { stdout, stderr } = await program.exits();
    const { rank, points, wins, draws, losses } = standings.find(({ player }) => player.name === name);
    const ending = `over: rank ${rank}, score ${points}\nTotal: ${wins} won, ${draws} drawn, ${losses} lost\n`;
    assert.ok(stdout.endsWith(ending), stdout);
    assert.deepEqual([wins + draws + losses, stderr], [2, ""]);
    if (byeRounds.has(name)) {
      assert.deepEqual(stdout.match(/^Round.*/gm), [`Round ${byeRounds.get(name)}: you have a bye`]);
    }
  }
});
