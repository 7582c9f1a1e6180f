// The buttons for whoever stands at the projector. They show on a movement of the mouse, or with Tab.

import { allowSound, soundAllowed, soundHorn } from "./horn.js";

const SHOWN_MS = 4000;

export function setUpControls({ turn, hold }) {
  const root = document.documentElement;
  const press = (name, pressed) => document.querySelector(`[data-control=${name}]`).setAttribute("aria-pressed", pressed);
  const actions = {
    back: () => turn(-1),
    on: () => turn(1),
    hold: () => press("hold", hold()),
    light: () => setTheme(document.body.dataset.theme === "light" ? "dark" : "light"),
    full: () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen?.()),
    async sound() {
      await allowSound(!soundAllowed());
      press("sound", soundAllowed());
      document.body.toggleAttribute("data-sound", soundAllowed());
      soundHorn(0.25);
    },
  };
  document.addEventListener("click", (event) => actions[event.target.closest("[data-control]")?.dataset.control]?.());
  document.addEventListener("keydown", (event) => actions[{ ArrowLeft: "back", ArrowRight: "on" }[event.key]]?.());

  let timer;
  for (const kind of ["pointermove", "pointerdown", "keydown"]) {
    document.addEventListener(kind, () => {
      document.body.toggleAttribute("data-attended", true);
      clearTimeout(timer);
      timer = setTimeout(() => document.body.toggleAttribute("data-attended", false), SHOWN_MS);
    });
  }
}

export function setTheme(theme) {
  document.body.dataset.theme = theme;
  document.querySelector("[data-control=light]").setAttribute("aria-pressed", theme === "light");
}
