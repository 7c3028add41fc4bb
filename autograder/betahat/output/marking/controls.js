// Which key or button does what.

const page = new Page(JSON.parse($("start").textContent));
const KEYS = {
  Enter: () => page.next(),
  ArrowRight: () => page.next(),
  ArrowLeft: () => page.previous(),
  n: () => page.unmarked(),
  u: () => page.undo(),
  k: () => page.keep(),
  w: () => page.who(),
  c: () => $("comment").focus(),
  m: () => $("score").select(),
  "/": () => $("find").focus(),
};

function takeScore() {
  const text = $("score").value.trim();
  const { score, doubt } = page.card.mark;
  const unchanged = score === null || doubt === "changed" ? "" : shown(score);
  return text === unchanged || page.give(text ? typedNumber(text) : null);
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isLoading = document.querySelector("main").inert;
  if ($("editor").open || !page.card || (isLoading && key !== "u") || event.isComposing) return;
  const hasControl = event.ctrlKey || event.metaKey;
  if (target.matches("input, textarea, select")) {
    const isDone = key === "Enter" && (target.id === "score" || (target.id === "comment" && hasControl));
    if (key === "Escape") page.draw();
    if (key === "Escape" || (isDone && (target.id !== "score" || takeScore()))) {
      event.preventDefault();
      $("answer").focus({ preventScroll: true });
    }
    return;
  }
  // Enter on a button that was reached with Tab presses that button.
  if (event.altKey || (key === "Enter" && target.matches("button:focus-visible, a"))) return;
  const digit = /^Digit([1-9])$/.exec(event.code)?.[1] ?? /^[1-9]$/.exec(key)?.[0];
  const action = hasControl ? key === "z" && KEYS.u : KEYS[key] ?? (digit && !event.repeat && (() => page.toggle(digit - 1)));
  if (action) {
    event.preventDefault();
    action();
  }
});
for (const name of ["previous", "next", "unmarked", "undo", "keep", "who"]) {
  $(name).onclick = () => page[name]();
}
// A click would be lost if the mark were drawn again between its press and its release.
$("marking").onmousedown = (event) => {
  if (event.target.closest("button") && document.activeElement === $("score")) event.preventDefault();
};
$("marking").addEventListener("click", (event) => {
  const leavesScore = event.target.closest("button") && document.activeElement === $("score");
  if (leavesScore && !takeScore()) event.stopPropagation();
}, true);
// After a click, the keys must work on the answer again, and not on a button or the mark's box.
document.querySelector("main").addEventListener("click", (event) => {
  if (event.detail && event.target.closest("button") && !$("editor").open) $("answer").focus({ preventScroll: true });
});
$("score").onchange = takeScore;
$("score").onfocus = () => $("score").select();
$("comment").oninput = () => page.change({ ...page.card.mark, comment: $("comment").value }, true);
$("add").onclick = () => page.edit(null);
$("item-cancel").onclick = () => $("editor").close();
$("queues").onchange = () => page.open(...JSON.parse($("queues").value));
$("find").onfocus = () => (page.listing = page.listStudents());
$("find").oninput = () => $("find").setCustomValidity("");
$("find").onchange = () => $("find").value && page.listing.then(() => page.find($("find").value));
$("find").hidden = $("who").hidden = page.isOffline;
$("download").onclick = () => {
  page.backend.download();
  page.showSaving();
};
addEventListener("popstate", () => page.load());
addEventListener("beforeunload", (event) => {
  if (document.activeElement === $("score")) takeScore();
  if (page.backend.state.isAtRisk) event.preventDefault();
});
page.load();
