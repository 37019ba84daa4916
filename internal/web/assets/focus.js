// When the focused element leaves the page, the nearest part that remains takes the focus.

let focused;
let around = [];

addEventListener("focusin", ({ target }) => {
  if (target.closest("#question, #notice")) return; // these hand it back to where it was
  focused = target;
  around = [...document.querySelectorAll('[tabindex="-1"]')].filter((part) => part.contains(target)).reverse();
});

const isShown = (node) => node.getClientRects().length > 0;

function keepFocus() {
  const { activeElement: active, body } = document;
  if (!focused || (active !== body && isShown(active))) return;
  [focused, ...around, document.querySelector("main")].find(isShown).focus({ preventScroll: true });
}

// A click on the background gives the focus up on purpose.
addEventListener("pointerdown", ({ target }) => target.closest("[tabindex], a, button, input, dialog") || (focused = null));
new MutationObserver(keepFocus).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "open"] });
