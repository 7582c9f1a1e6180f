// Describes a page as plain objects, and changes the real one to match. A button that is still there stays
// the same element, so a redraw never swallows a tap or loses the focus. Text only ever becomes a text node.

/**
 * h("button.primary", {onclick}, "Save"). The attributes are optional, and so is any child that is falsy.
 * @type {(selector: string, ...rest: (Attributes | Content)[]) => Described}
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const given = isAttributes(rest[0]) ? rest[0] : {};
  const children = flatten(/** @type {Content[]} */ (rest.filter((each) => each !== given)));
  const names = [...classes, given.class].filter(Boolean).join(" ");
  return { tag, attributes: { ...given, class: names || null }, children };
}

/** @type {(value: Attributes | Content) => value is Attributes} */
function isAttributes(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !("tag" in value);
}

/** @type {(items: Content[]) => Shown[]} */
function flatten(items) {
  const nested = items.map((item) => (Array.isArray(item) ? flatten(item) : item || item === 0 ? [item] : []));
  return nested.reduce((all, some) => all.concat(some), []);
}

/** @type {(parent: Node, children: Content[]) => void} */
export function patch(parent, children) {
  const wanted = flatten(children);
  wanted.forEach((node, index) => {
    let element = parent.childNodes[index];
    if (!element || !fits(element, node)) {
      const fresh = typeof node === "object" ? document.createElement(node.tag) : document.createTextNode("");
      if (element) parent.replaceChild(fresh, element);
      else parent.appendChild(fresh);
      element = fresh;
    }
    if (typeof node === "object") update(/** @type {Element} */ (element), node);
    else if (element.nodeValue !== String(node)) element.nodeValue = String(node);
  });
  while (parent.childNodes.length > wanted.length) parent.childNodes[wanted.length].remove();
}

/** @type {(element: Node, node: Shown) => boolean} */
function fits(element, node) {
  if (typeof node !== "object") return element.nodeType === Node.TEXT_NODE;
  return element.nodeName.toLowerCase() === node.tag && !!element.given && element.given.key === node.attributes.key;
}

/** @type {(element: Element, node: Described) => void} */
function update(element, { attributes, children }) {
  const before = element.given || {};
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    if (name === "key" || value === before[name]) continue;
    if (name.startsWith("on")) Object.assign(element, { [name]: value || null });
    else if (typeof value === "boolean" && name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value === null || value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.given = attributes;
  patch(element, children);
}
