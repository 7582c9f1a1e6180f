// What the table must be told once.

import { h } from "../dom.js";
import { button, dialog, name, primary } from "../screens/parts.js";

/** The notice that is due, in the shape of an open dialog. */
export function notice({ outbox, seat, view, store, storageWarned }) {
  const operations = outbox.operations.filter(({ answer, noticed }) => answer && answer.outcome === "kept" && !noticed);
  if (operations.length) return { draw: kept, operations };
  if (!seat) return null;
  if (store.failing && !storageWarned) return { draw: noStorage };
  if (seat.earlierAddress) return { draw: earlierAddress };
  if (view.event.announcement && view.event.announcement !== seat.announced) return { draw: announcement };
  return null;
}

function kept({ outbox }, { operations }) {
  const seen = () => outbox.store.put(...operations.map((operation) => outbox.changed(operation, { noticed: true })));
  return dialog(
    "The desk will settle this",
    [
      h("p", h("strong", operations[0].answer.reason)),
      h("p", "Nothing is lost: the desk has its own sheet and what was entered here. This screen shows the desk’s."),
    ],
    primary("OK", seen),
  );
}

function noStorage(table) {
  return dialog(
    "Keep this page open",
    h("p", "This browser is not letting the page store hands. Any that have not reached the desk go if it is closed."),
    primary("OK", () => (table.storageWarned = true)),
  );
}

// A browser keeps each address's storage apart, so only the page at the old address can send what it holds.
function earlierAddress({ outbox, seat }) {
  const dismiss = () => outbox.update(seat, { earlierAddress: null });
  const link = { href: `${seat.earlierAddress}/table/#to=${location.origin}`, target: "_blank", rel: "noopener" };
  return dialog(
    "Was this device scoring here before?",
    h("p", "The laptop’s address has changed. Any hands entered while it was out of reach are still in the old page."),
    [button("No", dismiss), h("a.button.primary", { ...link, onclick: dismiss }, "Yes: open the old page")],
  );
}

function announcement({ outbox, seat, view }) {
  const text = view.event.announcement;
  return dialog(
    "From the desk",
    h("p.big", name(text)),
    primary("OK", () => outbox.update(seat, { announced: text })),
  );
}
