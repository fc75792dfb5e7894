// The two example bots on a closed server, and when its owner bans or erases them.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { commands, meet, opponentIn, startBot } from "../bots/programs.mjs";
import { admin, startOwnedServer } from "./support/owner.mjs";
import { tempFolder } from "./support/server.mjs";

for (const language of ["python", "javascript"]) {
  test(`the ${language} bot gets in by code or invitation, and says in a line why it can't stay`, async (t) => {
    const server = await startOwnedServer(t, ["--join-code", "plum tree"]);
    const human = await server.player({ code: "plum tree" });
    const cwd = tempFolder();
    const start = (flags, env) =>
      startBot(t, commands[language], { url: server.wsUrl, name: "Ada", ...flags }, { cwd, env });
    const complaint = async (bot) => (await bot.exits(1)).stderr;
    const tokenFiles = () => readdirSync(cwd).filter((name) => name.endsWith(".token"));

    assert.match(await complaint(start()), /^.*join code\. Add --join-code.*\n$/);
    const wrong = start({ "join-code": "pear tree" }, { INAROW_JOIN_CODE: "plum tree" });
    assert.match(await complaint(wrong), /^.*join code\. Yours is wrong\.\n$/);

    const admitted = start({}, { INAROW_JOIN_CODE: " Plum tree\r" });
    const { id: player } = opponentIn(await meet(human));
    await admin(server, "ban", player);
    assert.match(await complaint(admitted), /^Error \(banned\).*\n$/);
    assert.match(await complaint(start()), /^Error \(banned\).*\n$/);

    await admin(server, "unban", player);
    const back = start();
    assert.equal(opponentIn(await meet(human)).id, player);
    assert.equal(tokenFiles().length, 1);
    await admin(server, "erase", player);
    assert.match(await complaint(back), /^.*erased.*\n$/);
    assert.deepEqual(tokenFiles(), []);

    const { game } = await human.ask({ type: "create" }, { status: "waiting" });
    start({ join: game });
    await human.next({ game, status: "playing" });
  });
}
