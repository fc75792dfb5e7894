// A link to pass on: copy, share and QR code.
import { $, clicks, show, template, toast } from "./dom.js";

/** @param {string} hash */
export const linkTo = (hash) => location.origin + location.pathname + hash;

/** Plain http has no clipboard API. @param {string} text @param {string} id the element that shows it */
export async function copy(text, id) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if ($(id).select) $(id).select();
    else getSelection()?.selectAllChildren($(id));
    if (!document.execCommand("copy")) return toast("Copy the selected text by hand.");
  }
  toast("Copied.");
}

/** @param {string} hash */
export async function share(hash) {
  const url = linkTo(hash);
  $("share").replaceChildren(template("share-box"));
  const image = $("qr");
  $("link").value = url;
  show({
    send: navigator.share,
    local: /(^|\.)localhost$|^127\.|^\[::1]$|^0\.0\.0\.0$/.test(location.hostname),
  });
  clicks({
    link: () => $("link").select(),
    copy: () => copy(url, "link"),
    send: () => navigator.share({ url }).catch(() => {}),
  });
  // Posted, so that the link stays out of logs.
  const response = await fetch("api/qr", { method: "POST", body: url }).catch(() => {});
  if (response?.ok) image.src = `data:image/svg+xml,${encodeURIComponent(await response.text())}`;
  else image.hidden = true;
}
