document.getElementById("print").addEventListener("click", () => print());

// A browser does not say whether printing was canceled. That is enough to note which address the cards carry,
// but a warning about old cards goes only when the director says that they are replaced.
const printed = document.getElementById("printed");
addEventListener("beforeprint", () => {
  if (printed?.hidden) navigator.sendBeacon(printed.action, new FormData(printed));
});
