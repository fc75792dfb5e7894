import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { asRecorded, withoutElo } from "./support/answers.mjs";
import { assertHas, autoplay, move } from "./support/games.mjs";
import { root, Server } from "./support/server.mjs";
import { it, topic } from "./support/topic.mjs";

const folder = join(root, "tests/e2e/fixtures");
const versions = new Set([
  "version-1",
  ...readdirSync(folder).flatMap((file) => /^version-\d+/.exec(file) ?? []),
]);

topic("a database of each released version", () => {
  for (const version of versions) {
    it(`${version} opens whole, and its games and tournament go on`, async (t) => {
      const { tokens, unfinished, tournament, answers } = JSON.parse(
        readFileSync(join(folder, `${version}.json`)),
      );
      const server = new Server();
      copyFileSync(join(folder, `${version}.sqlite`), server.db);
      await server.start();
      t.after(() => server.close());

      for (const [path, recorded] of Object.entries(withoutElo(answers))) {
        assert.deepEqual(asRecorded(await server.json(path), recorded), recorded, path);
      }

      const first = await server.player({ token: tokens.first });
      assertHas(first.welcome.player, { name: "Zoë 語 🎲", bot: false });
      assert.equal(first.welcome.games.length, 3);
      const { results, challenges } = await server.json(`/api/players/${first.id}`);
      assert.ok(challenges && results.won + results.lost > 0);
      for (const [result, count] of Object.entries(results)) {
        const { games } = await server.json(`/api/games?player=${first.id}&result=${result}`);
        assert.equal(count, games.length, result);
      }
      assertHas(await first.ask(move(unfinished, 0, 2, 5), "over"), { game: unfinished, result: "x" });

      await first.drain();
      autoplay(first);
      autoplay(await server.player({ token: tokens.second }));
      const host = await server.player({ token: tokens.host });
      const end = await host.ask({ type: "tournament_resume", tournament }, { status: "finished" });
      assertHas(end, { games_played: 6, games_total: 6 });
    });
  }
});
