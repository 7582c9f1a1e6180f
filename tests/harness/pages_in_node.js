// Runs the tablet's own page logic, with no screen, for as many devices as it is asked about.
// Each line of stdin is a command to one device. The answer is what it shows, and the requests that it made.

import { webcrypto } from "node:crypto";
import { createInterface } from "node:readline";

const devices = new Map();
const unanswered = new Map();
let [now, made, requests] = [0, 0, []];

class Request {
  open(method, url) {
    this.path = new URL(url).pathname;
    this.headers = {};
  }

  setRequestHeader(name, value) {
    this.headers[name] = value;
  }

  send(body) {
    made += 1;
    unanswered.set(made, this);
    requests.push({ number: made, path: this.path, headers: this.headers, body });
  }
}

// Nothing happens by itself: the caller is the clock, the heartbeat and the network.
const nothing = () => {};
Date.now = () => now;
Object.assign(globalThis, {
  XMLHttpRequest: Request,
  EventSource: class {
    addEventListener() {}
    close() {}
  },
  document: { hidden: false, addEventListener: nothing },
  location: { origin: "http://hall.test" },
  screen: { width: 1024, height: 768 },
  setTimeout: nothing,
  setInterval: nothing,
});
if (!globalThis.crypto) globalThis.crypto = webcrypto;

const { Table } = await import("../../static/tablet/table.js");
const choices = await import("../../static/tablet/game/choices.js");
const horn = await import("../../static/tablet/game/horn.js");

const commands = {
  look: nothing,
  sync: (table) => table.sync.run(),
  send: (table, { operations }) => table.send(...operations),
  scan(table, { code, phone }) {
    table.outbox.update(table.outbox.settings, { phone });
    table.join(code);
  },
  hear(table, { number, status, body }) {
    const request = Object.assign(unanswered.get(number), { status, response: body });
    unanswered.delete(number);
    if (status) request.onload();
    else request.onerror();
  },
};

function shown(table) {
  const { game, seat, view, outbox } = table;
  return {
    waiting: outbox.waiting.length,
    needs_code: !seat || Boolean(seat.lost || view.released),
    game: game && {
      ...game,
      steps: undefined,
      is_open: choices.isOpenToTable(game, view.event),
      fixable: choices.fixableHand(game, view.event),
      horn_has_gone: horn.hornHasGone(game, table.clock.now()),
      is_last_hand: horn.isLastHand(game),
    },
  };
}

for await (const line of createInterface({ input: process.stdin })) {
  const command = JSON.parse(line);
  now = command.now;
  if (!devices.has(command.device)) {
    const table = new Table(nothing, nothing);
    table.store.inTurn = async () => {};
    devices.set(command.device, table);
  }
  const table = devices.get(command.device);
  commands[command.do](table, command);
  await new Promise(setImmediate);
  table.refresh();
  process.stdout.write(`${JSON.stringify({ ...shown(table), requests })}\n`);
  requests = [];
}
