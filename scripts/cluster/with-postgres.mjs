// Runs a command with INAROW_TEST_POSTGRES set to the superuser's URL of a throwaway PostgreSQL.
//   node scripts/cluster/with-postgres.mjs COMMAND...
import { spawn } from "node:child_process";
import { Postgres } from "./postgres.mjs";
import { codeOf, ENDING_SIGNALS } from "./programs.mjs";

const [command, ...args] = process.argv.slice(2);
if (!command) {
  console.error("Usage: node scripts/cluster/with-postgres.mjs COMMAND...");
  process.exit(2);
}

const postgres = await new Postgres().start();
const env = { ...process.env, INAROW_TEST_POSTGRES: postgres.url() };
const child = spawn(command, args, { env, stdio: "inherit" });
for (const signal of ENDING_SIGNALS) process.on(signal, () => child.kill(signal));
child.on("error", (error) => {
  console.error(`cannot run ${command}: ${error.message}`);
  process.exit(127);
});
child.on("exit", (code, signal) => process.exit(signal ? codeOf(signal) : (code ?? 1)));
