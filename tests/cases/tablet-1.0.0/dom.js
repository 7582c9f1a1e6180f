// Describes a page as plain objects, and changes the real one to match. A button that is still there stays
// the same element, so a redraw never swallows a tap or loses the focus. Text only ever becomes a text node.

/** h("button.primary", {onclick}, "Save"). The attributes are optional, and so is any child that is falsy. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const given = isAttributes(rest[0]) ? rest.shift() : {};
  const names = [...classes, given.class].filter(Boolean).join(" ");
  return { tag, attributes: { ...given, class: names || null }, children: flatten(rest), isNode: true };
}

function isAttributes(value) {
  return Boolean(value) && typeof value === "object" && !Array.isArray(value) && !value.isNode;
}

function flatten(items) {
  const nested = items.map((item) => (Array.isArray(item) ? flatten(item) : [item]));
  return [].concat(...nested).filter((item) => item || item === 0);
}

export function patch(parent, children) {
  const wanted = flatten(children);
  wanted.forEach((node, index) => {
    let element = parent.childNodes[index];
    if (!element || !fits(element, node)) {
      const fresh = node.isNode ? document.createElement(node.tag) : document.createTextNode("");
      if (element) parent.replaceChild(fresh, element);
      else parent.appendChild(fresh);
      element = fresh;
    }
    if (node.isNode) update(element, node);
    else if (element.data !== String(node)) element.data = node;
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function fits(element, node) {
  if (!node.isNode) return element.nodeType === Node.TEXT_NODE;
  return element.localName === node.tag && Boolean(element.given) && element.given.key === node.attributes.key;
}

function update(element, { attributes, children }) {
  const before = element.given || {};
  for (const name of Object.keys({ ...before, ...attributes })) {
    const value = attributes[name];
    if (name === "key" || value === before[name]) continue;
    if (name.startsWith("on")) element[name] = value || null;
    else if (typeof value === "boolean" && name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (value === null || value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.given = attributes;
  patch(element, children);
}
