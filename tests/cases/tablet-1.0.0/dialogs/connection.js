// Whether the hands have reached the desk, and what to do if they have not.

import { h } from "../dom.js";
import { countHands } from "../outbox/outbox.js";
import { readAddress } from "../outbox/wire.js";
import { count } from "../scorer/hand.js";
import { dialog, primary } from "../screens/parts.js";

const PATIENCE_MS = 1500;

/** "Saved" is said only when the server has committed everything. */
export function savedState({ outbox, store, sync, sentAt }) {
  const { waiting } = outbox;
  if (!waiting.length) {
    return sync.inTouch ? { tone: "sent", text: "✓ Saved" } : { tone: "sending", text: "Saved · offline" };
  }
  const writing = !store.failing && waiting.some((operation) => store.unwritten.has(operation.id));
  if (writing || (sync.inTouch && Date.now() - sentAt < PATIENCE_MS)) return { tone: "sending", text: "Saving…" };
  const hands = countHands(waiting);
  return { tone: "unsent", text: hands ? `${count(hands, "hand")} waiting` : "Waiting to send" };
}

export function connection(table, state) {
  const { outbox, store, sync } = table;
  const waiting = outbox.waiting.length > 0;
  const safety = store.failing
    ? "This browser is not letting the page store them, so keep it open until they are sent."
    : "Keep scoring. Everything is safe on this device, and is sent as soon as the Wi-Fi is back. Do not reload.";
  const troubled = waiting || !sync.inTouch || !outbox.seat || outbox.seat.lost || table.joining || state.address;
  return dialog(
    waiting ? savedState(table).text : "Nothing is waiting to be sent",
    [
      h("p", waiting ? safety : "Every hand entered here has reached the desk."),
      sync.problem && h("p.loss", "The laptop says: ", sync.problem),
      troubled && addressForm(table, state),
    ],
    primary("Close", () => table.close()),
  );
}

function addressForm(table, state) {
  const submit = async (event) => {
    event.preventDefault();
    const address = readAddress(event.target.elements.address.value);
    state.problem = address ? "" : "Type it as the desk shows it, such as 192.168.1.20:8000.";
    state.busy = Boolean(address);
    table.redraw();
    if (!address) return;
    try {
      await table.sync.moveTo(address);
      table.close();
    } catch (error) {
      state.problem = `Spadework does not answer at ${address}. Check the address and the Wi-Fi.`;
    }
    state.busy = false;
    table.redraw();
  };
  const field = h("input", {
    id: "address",
    value: state.address || table.outbox.settings.address,
    placeholder: location.host,
    inputmode: "url",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  });
  return h(
    "form.address",
    { onsubmit: submit },
    h("label", { for: "address" }, "If the laptop has a new address, type it here"),
    field,
    h("button", { disabled: Boolean(state.busy) }, state.busy ? "Trying…" : "Use it"),
    h("p.loss", { role: "alert" }, state.problem),
  );
}
