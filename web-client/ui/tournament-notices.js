// Tells an entrant who is looking at something else of a bye, of the end, or that they are out.
import { onMessage } from "../net/socket.js";
import { isStillIn, myRow } from "../state/entrants.js";
import { tournaments } from "../state/tournaments.js";
import { describeMyPlace } from "./my-place.js";
import { toast } from "./page.js";
import { isolated } from "./tournament-words.js";

/** @type {Map<string, string>} by tournament */
const lastOccasions = new Map();

/**
 * Changes whenever there is something new to tell, and is "" while there is nothing.
 * @param {Tournament} tournament
 */
function occasionOf(tournament) {
  const row = myRow(tournament);
  if (!row || !isStillIn(row)) return "out";
  if (tournament.status === "finished") return "finished";
  return tournament.bye === row.player.id ? `bye in round ${tournament.round}` : "";
}

/** @param {Tournament} tournament */
function tellIfNews(tournament) {
  const id = tournament.tournament;
  const [before, now] = [lastOccasions.get(id), occasionOf(tournament)];
  lastOccasions.set(id, now);
  const isOnScreen = document.getElementById("my-place")?.dataset.tournament === id;
  if (before === undefined || now === "" || now === before || isOnScreen) return;
  const news = describeMyPlace(tournament);
  if (news) toast(`${isolated(tournament.name)}: ${news}`);
}

tournaments.forEach(tellIfNews);
onMessage("tournament", tellIfNews);
