import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { fillDisk, lock } from "./support/database.mjs";
import { assertHas, invited, move, play, playOut, resume, X_WINS } from "./support/games.mjs";
import { startServer } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";
import { eventually } from "./support/waiting.mjs";

/** Each starts an outage and gives the function that ends it. */
const outages = {
  "a full disk": (_, server) => fillDisk(server),
  "a locked file": (t, server) => lock(t, server.db),
};

const health = (server, status) =>
  eventually(`/healthz to say ${status}`, async () => (await server.http("/healthz")).status === status);
const movesHeard = (client) => client.received.filter((message) => message.type === "moved").length;

/** Waits for x's move of ply 3. If the server saw the outage first and refused it, x asks again. */
async function thirdMove({ game, x, o }) {
  const answer = await x.next((message) => message.ply === 3 || message.code === "unavailable");
  if (answer.code) await x.ask(move(game, 0, 1, 3), "moved");
  await o.next({ type: "moved", ply: 3 });
}

for (const [name, begin] of Object.entries(outages)) {
  topic(name, () => {
    it("holds back what isn't stored, refuses changes, and recovers by itself", async (t) => {
      const server = await startServer(t);
      const table = await invited(server);
      const { game, x, o } = table;
      const [bystander, newcomer] = [await server.player(), await server.connect()];
      await play(table, X_WINS.slice(0, 2));
      const end = await begin(t, server);
      x.send(move(game, 0, 1, 3));
      await health(server, 503);

      await bystander.refused({ type: "create" }, "unavailable");
      await newcomer.refused({ type: "hello" }, "unavailable");
      bystander.send({ type: "watch", game });
      const { json } = await server.http(`/api/games/${game}`);
      assert.ok(json.ply === 2 || json.code === "unavailable", JSON.stringify(json));
      await sleep(200);
      assert.deepEqual([x, o].map(movesHeard), [2, 2]);
      assert.ok(!bystander.received.some(({ ply }) => ply === 3));

      await end();
      await health(server, 200);
      await thirdMove(table);
      await newcomer.hello();
      await playOut(table, X_WINS.slice(3), 3);
      assert.deepEqual([x, o].map(movesHeard), [5, 5]);
      await server.restart();
      assertHas(await server.json(`/api/games/${game}`), { moves: X_WINS, result: "x" });
    });

    it("runs no clock", async (t) => {
      const server = await startServer(t);
      const [waiting, moving] = [
        await invited(server, { time: { move_ms: 3000 } }),
        await invited(server, { time: { move_ms: 3000 } }),
      ];
      await Promise.all([waiting, moving].map((table) => play(table, X_WINS.slice(0, 2))));
      const end = await begin(t, server);
      moving.x.send(move(moving.game, 0, 1, 3));
      await health(server, 503);
      await sleep(3200);
      await end();
      await health(server, 200);
      await waiting.x.next("clock");
      await thirdMove(moving);
      const endings = await Promise.all([
        playOut(waiting, X_WINS.slice(2), 2),
        playOut(moving, X_WINS.slice(3), 3),
      ]);
      for (const over of endings) assert.equal(over.reason, "line");
    });

    for (const signal of ["SIGKILL", "SIGTERM"]) {
      it(`has announced nothing that ${signal} then loses`, async (t) => {
        const server = await startServer(t, ["--close-timeout", 0.5]);
        const table = await invited(server);
        await play(table, X_WINS.slice(0, 2));
        const end = await begin(t, server);
        table.x.send(move(table.game, 0, 1, 3));
        await health(server, 503);
        await server.stop(signal);
        await Promise.all([table.x.closed(), table.o.closed()]);
        assert.deepEqual([table.x, table.o].map(movesHeard), [2, 2]);
        await end();
        await server.start();
        assertHas(await playOut(await resume(server, table), X_WINS.slice(2), 2), { result: "x" });
      });
    }
  });
}
