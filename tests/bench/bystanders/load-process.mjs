// Runs one case's load, apart from the bystanders so that it cannot hold up their timing.
import { cases } from "./cases.mjs";
import { Load } from "./load.mjs";

let load;
let start;

const steps = {
  async prepare({ name, port, targets }) {
    load = new Load(port);
    start = await cases[name].prepare(load, targets);
  },
  start({ game }) {
    load.tally = {};
    start(game);
  },
  report() {},
};

process.on("message", async (message) => {
  await steps[message.step](message);
  process.send(load.tally);
});
process.on("disconnect", () => process.exit());
