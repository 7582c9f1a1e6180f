// What is set once: whose device this is, and which table it is at.

import { h } from "../dom.js";
import { button, choice, dialog, name, primary } from "../screens/parts.js";

export function menu(table) {
  const { seat, view } = table;
  const kind = (phone, title, detail) =>
    choice([h("b", title), h("small", ` ${detail}`)], seat.phone === phone, () => table.setPhone(phone));
  const leave = () => {
    table.close();
    table.joining = { code: "" };
  };
  const whose = h(
    "div.options.of-a",
    { role: "group", "aria-label": "Whose device this is" },
    kind(false, "The host’s", "stays at this table"),
    kind(true, "A player’s own", "scores one game"),
  );
  return dialog(
    view.event.casual ? "A single game" : [name(view.table.name), " · ", name(view.event.name)],
    view.event.casual || view.released
      ? h("p", "A table’s code opens it on this device.")
      : [h("p", "Whose device is this?"), whose],
    [button("Go to another table", leave), primary("Close", () => table.close())],
  );
}
