// Replacing parts of a page with the server's newer copies, without losing the keyboard's place.

/** The server's answer as a document, or null when it has nothing new. */
export async function fetchPage(url, body) {
  const response = await fetch(url, { method: body ? "POST" : "GET", body, signal: AbortSignal.timeout(20_000) });
  if (!response.ok || response.redirected) throw new Error(`The server answered ${response.status}.`);
  return response.status === 204 ? null : new DOMParser().parseFromString(await response.text(), "text/html");
}

export function replaceParts(page, ids) {
  const focused = document.activeElement?.id;
  for (const id of ids) {
    const [old, fresh] = [document.getElementById(id), page.getElementById(id)];
    if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
