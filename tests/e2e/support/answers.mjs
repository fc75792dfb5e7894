// Asks a freshly started server everything about its database, so that two servers' answers can be compared.
// `contents` is {tokens, players, games, tournaments}: lists of tokens and ids.

/** Flags under which nothing times out while the questions are asked. */
export const PATIENT = [
  "--no-rate-limits",
  "--grace",
  3600,
  "--first-move-timeout",
  3600,
  "--max-watched",
  1000,
];

const VARIANTS = ["", "&size=15&k=5", "&size=15&k=5&rule=exact", "&size=4"];

/** Elo is worked out from the results and never stored, and earlier releases got it wrong. */
export const withoutElo = (answer) =>
  JSON.parse(JSON.stringify(answer), (key, value) => (/^elo(_low|_high)?$/.test(key) ? undefined : value));

/** `actual` without the fields that `recorded` lacks, since a later release may add some. */
export function asRecorded(actual, recorded) {
  if (Array.isArray(actual)) return actual.map((item, index) => asRecorded(item, recorded?.[index]));
  if (!(actual instanceof Object && recorded instanceof Object)) return actual;
  return Object.fromEntries(
    Object.keys(recorded).map((key) => [key, asRecorded(actual[key], recorded[key])]),
  );
}

/** Each route's {status, body}, by path. The paths include every cursor that a list gave. */
export async function httpAnswers(server, { players, games, tournaments }) {
  const answers = {};
  const get = async (path) => {
    const { status, json, text } = await server.http(path);
    answers[path] = { status, body: json ?? text };
    return json;
  };
  for (const game of games) {
    const { size } = await get(`/api/games/${game}`);
    await get(`/api/games/${game}.psq`);
    // Only on the smallest board is every position proven, however busy the machine is.
    if (size === 3) await get(`/api/games/${game}/analysis`);
  }
  for (const whose of ["", ...players.map((id) => `&player=${id}`)]) {
    for (const status of ["", "&status=playing", "&status=over"]) {
      const list = `/api/games?limit=4${whose}${status}`;
      let { next } = await get(list);
      while (next !== null) ({ next } = await get(`${list}&cursor=${next}`));
    }
  }
  for (const variant of VARIANTS) {
    for (const who of ["", "&who=humans", "&who=bots"])
      await get(`/api/leaderboard?limit=50${variant}${who}`);
  }
  for (const tournament of tournaments) {
    const path = `/api/tournaments/${tournament}`;
    await get(path);
    await get(`${path}.csv`);
    const { next } = await get(`${path}/games`);
    for (let after = 0; after <= next; after++) await get(`${path}/games?after=${after}`);
  }
  return answers;
}

/** `messages` without the times that run down while a player is connected. */
const withoutRunningTimes = (messages) =>
  JSON.parse(JSON.stringify(messages), (key, value) =>
    key === "grace_ms" || (key === "clock" && value) ? "running" : value,
  );

/** What a watcher is told of each game and tournament, and each player at login, by id or token. */
export async function socketAnswers(server, { tokens, games, tournaments }) {
  const answers = {};
  const watcher = await server.player();
  for (const game of games) answers[game] = await watcher.ask({ type: "watch", game }, { game });
  for (const tournament of tournaments) {
    answers[tournament] = await watcher.ask(
      { type: "tournament_watch", tournament },
      { type: "tournament", tournament },
    );
  }
  await watcher.close();

  // One at a time, so that no tournament can start a game.
  for (const token of tokens) {
    await server.metricReaches("inarow_connections", 0);
    const player = await server.player({ token });
    await player.drain();
    // Updates may follow the greeting, at times that vary.
    const subject = (message) => message.game ?? message.tournament;
    const greeting = player.received
      .filter(({ type }) => ["welcome", "state", "tournament"].includes(type))
      .filter(
        (message, index, all) => all.findIndex((other) => subject(other) === subject(message)) === index,
      );
    answers[token] = withoutRunningTimes(greeting);
    await player.close();
  }
  return answers;
}
