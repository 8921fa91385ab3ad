import { button, fill, h } from "./dom.js";

const TOAST_MILLISECONDS = 5000;
const toastRegion = h(".toasts", { role: "status" });
let toastTimer;
document.body.append(toastRegion);

export function toast(message) {
  fill(toastRegion, h(".toast", {}, message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(toastRegion), TOAST_MILLISECONDS);
}

/** For a screen reader, when the change is plain to see. */
export function announce(message) {
  fill(toastRegion, h(".unseen", {}, message));
}

/** Stays until it is closed. */
export function toastError(error) {
  clearTimeout(toastTimer);
  const close = button(".link", "Close", () => fill(toastRegion));
  fill(toastRegion, h(".toast.failure", {}, h("span", {}, error.message), close));
}

export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`Copied ${text.length > 80 ? "to the clipboard" : text}`);
  } catch {
    toastError(new Error(`The browser allows no copying here. Select it by hand: ${text}`));
  }
}
