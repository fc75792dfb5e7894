// A link to pass on: copy, share and QR code.
import { byId, html, onClick, setVisible } from "../browser/dom.js";
import { fetchQrCode } from "../net/http.js";
import { toast } from "./page.js";

const LOOPBACK_HOST = /(^|\.)localhost$|^127\.|^\[::1]$|^0\.0\.0\.0$/;

/** @param {string} url */
export const isLoopback = (url) => LOOPBACK_HOST.test(new URL(url).hostname);

const markup = html`
  <img id="qr" alt="QR code of the link" width="168" height="168">
  <input id="link" aria-label="Link" readonly>
  <div class="actions">
    <button id="copy" class="primary">Copy link</button>
    <button id="send">Share</button>
  </div>
  <p id="local" class="note">
    Other devices can’t open a localhost link. Start the server with <code>--host 0.0.0.0</code>
    and open the address that it prints.
  </p>`;

/** @param {HTMLElement} source a field, or any element with text */
export async function copyTextOf(source) {
  const isField = source instanceof HTMLInputElement;
  try {
    await navigator.clipboard.writeText(isField ? source.value : (source.textContent ?? ""));
  } catch {
    // Plain http has no clipboard API.
    if (isField) source.select();
    else getSelection()?.selectAllChildren(source);
    if (!document.execCommand("copy")) return toast("Copy the selected text by hand.");
  }
  toast("Copied.");
}

/**
 * @param {HTMLElement} container
 * @param {string} url
 * @param {string} [text] goes with the link when it is shared
 */
export async function showShareBox(container, url, text) {
  container.replaceChildren(markup());
  const image = byId("qr", HTMLImageElement);
  const field = byId("link", HTMLInputElement);
  field.value = url;
  setVisible({ send: navigator.share, local: isLoopback(url) });
  onClick({
    link: () => field.select(),
    copy: () => copyTextOf(field),
    // Closing the system's dialog counts as a failure.
    send: () => navigator.share({ url, text }).catch(() => {}),
  });

  await showQrCode(image, url);
}

/**
 * @param {HTMLImageElement} image
 * @param {string} url
 */
export async function showQrCode(image, url) {
  const qrCode = await fetchQrCode(url);
  if (qrCode) image.src = `data:image/svg+xml,${encodeURIComponent(qrCode)}`;
  else image.hidden = true;
}
