"use strict";

// Each change stays in the browser's storage until it is safe elsewhere, so a reload loses none.
// Each has its own key there, so two tabs never overwrite each other's.
class Outbox {
  constructor(prefix) {
    this.prefix = prefix;
    this.changes = new Map();
    this.isStored = true;
    try {
      for (const name of Object.keys(localStorage).filter((name) => name.startsWith(prefix))) {
        this.changes.set(name.slice(prefix.length), JSON.parse(localStorage[name]));
      }
    } catch {
      this.isStored = false;
    }
  }

  put(key, change) {
    this.changes.set(key, change);
    try {
      localStorage.setItem(this.prefix + key, JSON.stringify(change));
    } catch {
      this.isStored = false;
    }
  }

  // A newer change under the same key stays.
  remove(key, change) {
    if (this.changes.get(key) !== change) return;
    this.changes.delete(key);
    if (this.isStored && localStorage.getItem(this.prefix + key) === JSON.stringify(change)) {
      localStorage.removeItem(this.prefix + key);
    }
  }
}

function keyOf(lesson, card) {
  const students = card.attempts.reduce((mixed, id) => mixed ^ BigInt(`0x${id}`), 0n);
  return [lesson, card.question, card.answer, students].join("/");
}

function scoreOf(items, question) {
  const chosen = question.rubric.filter((item) => items.includes(item.id));
  return Number((chosen.reduce((sum, item) => sum + item.share, 0) * question.points).toFixed(6));
}

function saveMarksFile(name, contents) {
  const link = document.createElement("a");
  const text = JSON.stringify({ betahat_marks: 1, ...contents }, null, 1);
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = `${name}.json`;
  link.click();
}
