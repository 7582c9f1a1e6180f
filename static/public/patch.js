// Makes the page equal to a newer copy of it by changing only what differs, so the reader keeps their place.

// An element with no key is paired with the next one of its kind.
const keyOf = (node) => node.id || (node.getAttribute && node.getAttribute("href")) || "";
const kindOf = (node) => `${node.nodeName} ${keyOf(node) || node.className || ""}`;

function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  const readers = old.nodeName === "DETAILS" ? "open" : null;
  for (const { name } of [...old.attributes]) {
    if (name !== readers && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== readers && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
}

function patchChildren(old, fresh) {
  const spare = new Map();
  for (const child of [...old.childNodes].reverse()) {
    if (!spare.has(kindOf(child))) spare.set(kindOf(child), []);
    spare.get(kindOf(child)).push(child);
  }
  const wanted = [...fresh.childNodes].map((child) => {
    const same = (spare.get(kindOf(child)) || []).pop();
    if (same) patch(same, child);
    return same || child;
  });
  for (const unused of spare.values()) for (const child of unused) child.remove();
  // An element that is moved loses how far it has been scrolled, so the spaces between them give way.
  let next = old.firstChild;
  for (const child of wanted) {
    while (next && next !== child && child.nodeType === Node.ELEMENT_NODE && next.nodeType === Node.TEXT_NODE) {
      const space = next;
      next = next.nextSibling;
      space.remove();
    }
    if (child === next) next = next.nextSibling;
    else old.insertBefore(child, next);
  }
}

/** The rows, cards and boxes on the screen, each with its distance from the top. */
function inView() {
  const found = [...document.querySelectorAll("main tbody, main .matchup, main .node, main .box")];
  return found.map((each) => [each, each.getBoundingClientRect().top]).filter(([, top]) => top > 0 && top < innerHeight);
}

/** How far most of them have moved together. A team that has climbed the standings takes nobody with it. */
function sharedShift(seen) {
  const shifts = seen.filter(([each]) => each.isConnected).map(([each, top]) => Math.round(each.getBoundingClientRect().top - top));
  return shifts.find((shift) => 2 * shifts.filter((other) => Math.abs(other - shift) <= 1).length >= seen.length) || 0;
}

export function patchPage(fresh) {
  const focused = document.activeElement;
  const seen = scrollY > 0 ? inView() : [];
  document.title = fresh.title;
  patchChildren(document.body, fresh.body);
  if (focused && focused !== document.activeElement && focused.isConnected) focused.focus({ preventScroll: true });
  const shift = sharedShift(seen);
  if (shift) scrollBy(0, shift);
}
