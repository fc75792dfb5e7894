// For a view whose files could not be had: says so, and reloads the page once the server is back.
// Only a reload helps, since a browser remembers an import that failed, and the server may return upgraded.
import { html, onClick, setText } from "../browser/dom.js";
import { repeatEvery } from "../browser/events.js";
import { isPageServed } from "../net/http.js";
import { isIdentityStored } from "../net/identity.js";
import { showView, toast } from "../ui/page.js";

const CHECK_INTERVAL_MS = 1000;
/** A second failure this soon after a reload is no restart, and reloading again would only loop. */
const RECENT_RELOAD_MS = 60_000;

const markup = html`
  <h1>This page didn’t <mark>load</mark>.</h1>
  <p class="lead">The server may be restarting, or this device may be offline.</p>
  <p id="status"></p>
  <div class="actions"><button id="retry" class="primary">Try again</button></div>`;

/** @param {Visit} visit */
export function open({ signal }) {
  async function reloadIfServed() {
    // Reloading with no server would leave the browser's own error page, which tries no more.
    const isServed = await isPageServed();
    if (isServed && !signal.aborted) {
      // The history entry outlives the reload, even where storage is forbidden.
      history.replaceState({ reloadedAt: Date.now() }, "");
      location.reload();
    }
    return isServed;
  }

  async function retry() {
    if (!(await reloadIfServed())) toast("The server does not answer yet.");
  }

  showView("narrow", markup());
  onClick({ retry });
  const hasJustReloaded = Date.now() - (history.state?.reloadedAt ?? 0) < RECENT_RELOAD_MS;
  if (!isIdentityStored()) {
    setText("status", "This browser stores nothing, so trying again makes you a new player.");
  } else if (!hasJustReloaded) {
    setText("status", "It will open by itself as soon as the server answers.");
    repeatEvery(CHECK_INTERVAL_MS, reloadIfServed, signal);
  }
}
