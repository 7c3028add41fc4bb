// Where marks go: to `betahat review`, or into a file that an assistant sends back.

class Refusal extends Error {}

class Server {
  constructor(start, page) {
    this.start = start;
    this.page = page;
    this.outbox = new Outbox(`betahat/${start.id}/`);
    // Changes that the server would not take, by key. They wait for the marker's decision.
    this.blocked = new Map();
    this.failure = "";
    this.sending = Promise.resolve();
    setInterval(() => this.failure && this.send(), 2000);
  }

  async ask(path, body = {}) {
    const response = await fetch(`/api/${path}`, {
      method: "POST",
      headers: { Authorization: `token ${this.start.token}` },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(70000),
    });
    if (response.status === 422) throw new Refusal((await response.json()).message);
    if (response.status === 403) throw new Error("Open the new address that betahat review printed.");
    if (!response.ok) throw new Error("betahat review could not store them.");
    return response.json();
  }

  overview() {
    return this.ask("overview");
  }

  async queue(lesson, id) {
    await this.send();
    return this.ask("queue", { lesson, id });
  }

  save(key, change) {
    this.blocked.delete(key);
    this.outbox.put(key, change);
    this.send();
  }

  // One at a time, so that they arrive in order.
  send() {
    return (this.sending = this.sending.then(async () => {
      for (const [key, change] of [...this.outbox.changes]) {
        if (!this.blocked.has(key) && !(await this.sendOne(key, change))) break;
      }
      this.page.showSaving();
    }));
  }

  async sendOne(key, change) {
    let reply;
    try {
      reply = await this.ask("mark", change);
    } catch (error) {
      if (!(error instanceof Refusal)) {
        this.failure = error instanceof TypeError ? "Is betahat review still running?" : error.message;
        return false;
      }
      reply = { status: "refused", message: error.message };
    }
    this.failure = "";
    if (reply.status === "conflict" || reply.status === "refused") {
      this.blocked.set(key, reply);
    } else {
      this.outbox.remove(key, change);
      this.page.wasSaved(key, reply, !this.outbox.changes.has(key));
    }
    return true;
  }

  async changeRubric(lesson, question, old, item) {
    await this.send();
    await this.ask("rubric", { lesson, question, old, new: item });
    return item;
  }

  async preview(text) {
    return (await this.ask("preview", { text })).html;
  }

  get state() {
    const count = this.outbox.changes.size;
    if (!count) return { words: "Saved" };
    const isBad = Boolean(this.failure || this.blocked.size);
    return { words: isBad ? `${count} not saved` : "Saving…", isBad, isAtRisk: true };
  }

  download() {
    saveMarksFile("unsaved-marks", { page: this.start.token.slice(0, 8), changes: [...this.outbox.changes.values()] });
  }
}

class Offline {
  constructor(start, page) {
    this.start = start;
    this.page = page;
    this.outbox = new Outbox(`betahat/${start.id}/marks/`);
    this.rubrics = new Outbox(`betahat/${start.id}/rubrics/`);
    this.blocked = new Map();
    this.isInFile = this.outbox.changes.size === 0;
    // Another tab of this page has stored a change.
    addEventListener("storage", (event) => {
      if (!event.key?.startsWith(`betahat/${start.id}/`)) return;
      this.outbox = new Outbox(this.outbox.prefix);
      this.rubrics = new Outbox(this.rubrics.prefix);
      this.isInFile = false;
      page.load();
    });
  }

  async overview() {
    const isOpen = (queue, card) => isWaiting({ ...card, ...this.outbox.changes.get(keyOf(queue.lesson, card)) });
    const waiting = (queue) => count(queue.cards.filter((card) => isOpen(queue, card)));
    return this.start.queues.map((queue) => ({ ...queue, waiting: waiting(queue) }));
  }

  async queue(lesson, id) {
    const queue = structuredClone(this.start.queues.find((queue) => queue.id === id));
    for (const [name, question] of Object.entries(queue.questions)) {
      question.rubric = this.rubrics.changes.get(`${lesson}/${name}`) ?? question.rubric;
    }
    return queue;
  }

  save(key, change) {
    this.outbox.put(key, { ...change, bases: change.bases.slice(0, 1) });
    this.isInFile = false;
  }

  // An edited item gets a new id, so that it cannot change what other markers meant by the old.
  async changeRubric(lesson, name, old, item) {
    const question = this.page.queue.questions[name];
    const edited = item && { ...item, id: old?.id === item.id ? newId() : item.id };
    const rubric = old ? question.rubric.map((one) => (one.id === old.id ? edited : one)) : [...question.rubric, edited];
    const changed = [];
    for (const [key, change] of this.outbox.changes) {
      if (!old || change.question !== name || !change.mark.items.includes(old.id)) continue;
      if (!edited) throw new Refusal("This item is in use, so it cannot be removed.");
      const items = change.mark.items.map((id) => (id === old.id ? edited.id : id));
      const score = scoreOf(items, { ...question, rubric });
      if (!isInRange(score, question)) throw new Refusal(`With this change, someone's mark would be ${shown(score)}.`);
      changed.push([key, { ...change, mark: { ...change.mark, items, score }, time: Date.now() }]);
    }
    this.rubrics.put(`${lesson}/${name}`, rubric.filter(Boolean));
    changed.forEach(([key, change]) => this.save(key, change));
    return edited;
  }

  async preview() {
    return null;
  }

  get state() {
    if (this.isInFile) return { words: this.outbox.changes.size ? "Saved to a file" : "" };
    const words = this.outbox.isStored ? "Kept in this browser" : "Not saved";
    return { words, isBad: !this.outbox.isStored, isAtRisk: !this.outbox.isStored };
  }

  download() {
    const rubrics = Object.fromEntries(this.rubrics.changes);
    saveMarksFile(`${this.start.name}-marks`, { page: this.start.id, changes: [...this.outbox.changes.values()], rubrics });
    this.isInFile = true;
  }
}

function newId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}
