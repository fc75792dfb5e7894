// For an address that leads nowhere.
import { html } from "../browser/dom.js";
import { showView } from "../ui/page.js";

const markup = html`
  <h1>Nothing on this <mark>square</mark>.</h1>
  <p class="lead">This server has no game or tournament at that link. Check that all of it was copied.
    An old one may have been deleted.</p>
  <a class="primary" href="#/">Start a new game</a>`;

export function open() {
  showView("narrow", markup());
}
