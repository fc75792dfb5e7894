// Finding, making and updating elements. Text is never parsed as markup.

/** @param {string} id */
export const $ = (id) => /** @type {Control} */ (document.getElementById(id));

const status = $("status");

/** @param {string} tag "name.class.class" @param {Record<string, string | number>} attributes @param {Child[]} children */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = /^(svg|use|path)$/.test(name)
    ? document.createElementNS("http://www.w3.org/2000/svg", name)
    : document.createElement(name);
  if (classes.length) element.classList.add(...classes);
  set(element, attributes);
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {Element} element @param {Record<string, string | number>} attributes */
export function set(element, attributes) {
  for (const name in attributes) element.setAttribute(name, `${attributes[name]}`);
}

/** @param {string} id */
export const template = (id) => $(id).content.cloneNode(true);

/** Replaces the view, keeping the one status element. @param {string} name */
export function mount(name) {
  const view = $("view");
  view.className = name;
  view.replaceChildren(name && template(name));
  status.textContent = "";
  if ($("status")) $("status").replaceWith(status);
  else view.append(status);
}

/** Changes only what differs, so focus and clicks survive. @param {Node} parent @param {Node[]} nodes */
export function fill(parent, nodes) {
  nodes.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.appendChild(node);
    else if (old.cloneNode().isEqualNode(node.cloneNode())) fill(old, [...node.childNodes]);
    else old.replaceWith(node);
  });
  while (parent.childNodes.length > nodes.length) parent.lastChild?.remove();
}

/** @param {string} id @param {string} text */
export function write(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

/** @param {Record<string, unknown>} shown by id */
export function show(shown) {
  for (const id in shown) $(id).hidden = !shown[id];
}

/** @param {Record<string, () => unknown>} actions by id */
export function clicks(actions) {
  for (const id in actions) $(id).onclick = () => void actions[id]();
}

/** @param {number} ms @param {() => unknown} action @param {AbortSignal} signal */
export function every(ms, action, signal) {
  const timer = setInterval(() => document.hidden || action(), ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  write("toast", text);
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(write, 3500 + 40 * text.length, "toast", "");
}
