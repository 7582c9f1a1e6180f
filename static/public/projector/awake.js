// Keeps the projector's screen lit. Browsers allow this on the laptop itself and over https, and let go
// whenever the page is hidden.

function hold() {
  if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
}

export function keepAwake() {
  document.addEventListener("visibilitychange", hold);
  hold();
}
