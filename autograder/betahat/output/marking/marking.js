// The state of the page, and each thing that a marker can do.

class Page {
  constructor(start) {
    this.isOffline = !start.token;
    this.backend = new (this.isOffline ? Offline : Server)(start, this);
    this.firstLesson = start.lesson;
    this.queues = [];
    this.queue = null;
    this.at = 0;
    // Each entry takes back one change.
    this.history = [];
    this.undoing = Promise.resolve();
    this.notice = "";
  }

  get card() {
    return this.queue?.cards[this.at];
  }

  get question() {
    return this.queue.questions[this.card.question];
  }

  // The address says which queue and which answer is open, so Reload and Back return to it.
  async load() {
    const place = new URLSearchParams(location.hash.slice(1));
    document.querySelector("main").inert = true;
    try {
      this.queues = await this.backend.overview();
      const own = this.queues.filter((queue) => !this.firstLesson || queue.lesson === this.firstLesson);
      const first = own.find((queue) => queue.waiting) ?? own[0];
      const [lesson, id] = [place.get("lesson") ?? first?.lesson, place.get("queue") ?? first?.id];
      this.queue = id ? await this.backend.queue(lesson, id) : null;
      this.notice = "";
    } catch (error) {
      this.notice = `The answers could not be loaded. ${error.message}`;
    }
    document.querySelector("main").inert = false;
    const cards = this.queue?.cards ?? [];
    for (const card of cards) {
      card.key = keyOf(this.queue.lesson, card);
      const unsaved = this.backend.outbox.changes.get(card.key);
      card.bases = unsaved?.bases ?? [card.mark];
      card.mark = unsaved?.mark ?? card.mark;
    }
    document.querySelector("main").hidden = !cards.length;
    $("empty").hidden = Boolean(cards.length);
    const wanted = cards.findIndex((card) => card.attempts.includes(place.get("attempt")) && card.question === place.get("question"));
    drawQueues(this.queues, this.queue);
    if (cards.length) this.go(wanted >= 0 ? wanted : Math.max(0, cards.findIndex(isWaiting)));
    this.showSaving();
  }

  address(lesson, queue, card) {
    const answer = card ? { question: card.question, attempt: card.attempts[0] } : {};
    return `#${new URLSearchParams({ lesson, queue, ...answer })}`;
  }

  open(...place) {
    history.pushState(null, "", this.address(...place));
    return this.load();
  }

  go(at) {
    this.at = at;
    history.replaceState(null, "", this.address(this.queue.lesson, this.queue.id, this.card));
    drawAnswer(this.queue, at);
    this.draw();
    $("answer").focus({ preventScroll: true });
  }

  draw() {
    drawMark(this.queue, this.at, this);
    const own = this.queues.find((queue) => queue.lesson === this.queue.lesson && queue.id === this.queue.id);
    if (own) own.waiting = count(this.queue.cards.filter(isWaiting));
    drawQueues(this.queues, this.queue);
    if (!this.queue.cards.some(isWaiting) && this.queues.some((queue) => queue.waiting)) {
      $("left").textContent = "All marked here. Press n for the next question.";
    }
    $("undo").disabled = !this.history.length;
    this.showPreview();
  }

  previous() {
    if (this.at > 0) this.go(this.at - 1);
  }

  // Only `unmarked` leaves the question, so that a quick hand cannot mark another one unawares.
  next() {
    const at = this.at + 1 < this.queue.cards.length ? this.at + 1 : this.queue.cards.findIndex(isWaiting);
    if (at >= 0) this.go(at);
  }

  unmarked() {
    const { cards } = this.queue;
    const later = cards.findIndex((card, at) => at > this.at && isWaiting(card));
    const found = later >= 0 ? later : cards.findIndex(isWaiting);
    const other = this.queues.find((queue) => queue.waiting);
    if (found >= 0) this.go(found);
    else if (other) this.open(other.lesson, other.id);
  }

  toggle(place) {
    const { rubric } = this.question;
    const item = rubric[place];
    if (!item) return;
    const had = rubric.filter((other) => this.card.mark.items.includes(other.id));
    const goesWith = (other) => item.share < 0 || other.share < 0 || !(item.alone || other.alone);
    const chosen = had.includes(item) ? had.filter((other) => other !== item) : [...had.filter(goesWith), item];
    const items = chosen.map((one) => one.id);
    this.give(items.length ? scoreOf(items, this.question) : null, items);
  }

  give(score, items = []) {
    if (score !== null && !isInRange(score, this.question)) {
      const what = Number.isNaN(score) ? "That is not a number." : `That would be ${shown(score)}.`;
      $("refusal").textContent = `${what} A mark must be from 0 to ${shown(this.question.points)}, so nothing has changed.`;
      return false;
    }
    this.change({ ...this.card.mark, score, items, doubt: "" });
    return true;
  }

  keep() {
    if (this.card.mark.doubt) this.give(this.card.mark.score);
  }

  // Typing a comment is one change to undo, however many keys it takes.
  change(mark, isTyping = false) {
    const { card, queue } = this;
    const before = card.mark;
    if (!(isTyping && this.typingIn === card)) {
      // It goes to the same students, and expects the same mark, even if the page has loaded since.
      this.history.push(async () => {
        this.store(queue, card, before);
        await this.returnTo(queue, card);
      });
    }
    this.typingIn = isTyping ? card : null;
    this.store(queue, card, mark);
    this.draw();
  }

  async returnTo(queue, card) {
    const at = this.queue.cards.indexOf(card);
    return at >= 0 ? this.go(at) : this.open(queue.lesson, queue.id, card);
  }

  store(queue, card, mark) {
    const { question, answer, attempts } = card;
    // The server may have taken an earlier change whose reply never came.
    card.bases = [...card.bases, card.mark];
    card.mark = mark;
    const change = { lesson: queue.lesson, queue: queue.id, question, answer, attempts, mark, bases: card.bases };
    this.backend.save(card.key, { ...change, out_of: queue.questions[question].points, time: Date.now() });
    this.showSaving();
  }

  // Each waits for the one before it, which may have to load another question.
  undo() {
    const takeBack = this.history.pop();
    this.typingIn = null;
    this.undoing = this.undoing.then(takeBack).catch((error) => {
      this.notice = `That cannot be undone. ${error.message}`;
      this.showSaving();
    });
  }

  wasSaved(key, reply, isLatest) {
    const card = this.queue?.cards.find((card) => card.key === key);
    if (card && isLatest) card.bases = [reply.mark];
    if (reply.status === "stale") {
      this.notice = "A student has changed an answer that you marked. Your mark stays with the answer that you saw, and the new one is still to mark.";
    } else if (card && isLatest && reply.mark.score !== card.mark.score) {
      this.notice = "The rubric or the points have changed, and your mark follows them.";
    }
  }

  showSaving() {
    const { backend } = this;
    const { words, isBad } = backend.state;
    Object.assign($("saved"), { textContent: words, className: isBad ? "bad" : "" });
    $("download").hidden = !this.isOffline && !backend.failure;
    const problems = this.notice ? [[this.notice, ["Reload", () => this.load()]]] : [];
    if (backend.failure) problems.push([`Your latest marks are not saved. They are kept, and will be tried again. ${backend.failure}`]);
    for (const [key, reply] of backend.blocked) {
      const change = backend.outbox.changes.get(key);
      const drop = () => {
        backend.blocked.delete(key);
        backend.outbox.remove(key, change);
        this.load();
      };
      const insist = () => backend.save(key, { ...change, bases: [...change.bases, reply.mark] });
      const show = ["Show the answer", () => this.open(change.lesson, change.queue, change)];
      const start = `Your mark for ${change.question} (${inWords(change.mark)}) is not saved.`;
      problems.push(reply.mark
        ? [`${start} That answer was given ${inWords(reply.mark)} elsewhere.`, ["Use mine", insist], ["Keep that", drop], show]
        : [`${start} ${reply.message}`, ["Discard it", drop], show]);
    }
    drawProblems(problems);
  }

  async showPreview() {
    const text = this.card.mark.comment;
    if (text === this.previewed) return;
    this.previewed = text;
    Object.assign($("preview"), { textContent: text, className: "typed" });
    const html = text && (await this.backend.preview(text).catch(() => null));
    if (html && text === this.previewed) Object.assign($("preview"), { innerHTML: html, className: "" });
  }

  edit(old) {
    const { card, queue, question } = this;
    const change = async (from, to) => {
      const stored = await this.backend.changeRubric(queue.lesson, card.question, from, to);
      await this.load();
      return stored;
    };
    const points = old ? shown(old.share * question.points) : "";
    $("item-points").value = points;
    $("item-words").value = old?.words ?? "";
    $("item-refusal").textContent = "";
    $("editor").onsubmit = async (event) => {
      event.preventDefault();
      const typed = $("item-points").value;
      const share = typed === points ? old.share : typedNumber(typed) / question.points;
      try {
        if (!(Math.abs(share) <= 1)) throw new Refusal(`Give a number from −${question.points} to ${question.points}.`);
        const stored = await change(old, { id: newId(), alone: false, ...old, share, words: $("item-words").value });
        this.history.push(async () => {
          await this.returnTo(queue, card);
          await change(stored, old);
        });
        $("editor").close();
        this.go(this.at);
      } catch (error) {
        $("item-refusal").textContent = error.message;
      }
    };
    $("editor").showModal();
  }

  async who() {
    const { card } = this;
    const names = this.isOffline ? [] : await this.backend.ask("who", { lesson: this.queue.lesson, attempts: card.attempts });
    if (card === this.card && names.length) $("who").textContent = names.join(", ");
  }

  async listStudents() {
    this.students = await this.backend.ask("students");
    $("students").replaceChildren(...this.students.map((student) => new Option(student.words)));
  }

  find(text) {
    const plain = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
    const fits = (this.students ?? []).filter((student) => plain(student.words).includes(plain(text)));
    const own = fits.filter((student) => student.lesson === this.queue?.lesson);
    const found = fits.length === 1 ? fits : own;
    $("find").setCustomValidity(found.length === 1 ? "" : fits.length ? "Several students fit." : "Nobody who has handed in fits.");
    if (!$("find").reportValidity()) return;
    $("find").value = "";
    this.open(found[0].lesson, found[0].queue);
  }
}
