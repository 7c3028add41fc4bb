// Drawing. Only HTML that betahat has already cleaned goes in as HTML. All else is set as text.

const $ = (id) => document.getElementById(id);
const shown = (number) => String(Number(number.toFixed(2)));
const count = (cards) => cards.reduce((sum, card) => sum + card.attempts.length, 0);
const isInRange = (score, question) => score >= 0 && Number(shown(score)) <= question.points;
const isWaiting = ({ mark, automatic }) => Boolean(mark.doubt) || (mark.score === null && automatic === null);
const inWords = (mark) => (mark.score === null ? "no mark" : shown(mark.score)) + (mark.comment && `, with “${mark.comment}”`);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A number as people type it, with a point or a comma. Anything else is NaN.
function typedNumber(text) {
  return /^[-+−]?(\d+[.,]?\d*|[.,]\d+)$/.test(text.trim()) ? Number(text.replace(",", ".").replace("−", "-")) : NaN;
}

function drawQueues(queues, current) {
  const options = queues.map((queue) => {
    const words = `${queue.lesson}: ${queue.label} (${queue.waiting ? `${queue.waiting} to mark` : "done"})`;
    return new Option(words, JSON.stringify([queue.lesson, queue.id]));
  });
  const value = JSON.stringify([current?.lesson, current?.id]);
  if (current && !options.some((option) => option.value === value)) {
    options.push(new Option(`${current.lesson}: ${current.label}`, value));
  }
  $("queues").replaceChildren(...options);
  $("queues").value = value;
}

function drawAnswer(queue, at) {
  const card = queue.cards[at];
  const question = queue.questions[card.question];
  $("name").textContent = card.question;
  if ($("about").dataset.of !== `${queue.lesson}/${card.question}`) {
    $("about").dataset.of = `${queue.lesson}/${card.question}`;
    $("wording").innerHTML = question.wording;
    $("guide").innerHTML = question.guide;
  }
  const same = card.attempts.length > 1 ? `, which ${card.attempts.length} students gave` : "";
  $("place").textContent = `Answer ${at + 1} of ${queue.cards.length}${same}`;
  $("who").replaceChildren("Show who ", element("kbd", {}, "w"));
  $("answer").innerHTML = card.html;
  $("work").scrollTop = 0;
}

function drawMark(queue, at, actions) {
  const card = queue.cards[at];
  const { mark } = card;
  const question = queue.questions[card.question];
  $("score").value = mark.score === null || mark.doubt === "changed" ? "" : shown(mark.score);
  $("score").placeholder = card.automatic === null ? "–" : shown(card.automatic);
  $("out-of").textContent = `/ ${shown(question.points)}${card.extra ? ` + ${shown(card.extra)} extra` : ""}`;
  if ($("comment").value !== mark.comment) $("comment").value = mark.comment;
  $("refusal").textContent = "";
  $("rubric").replaceChildren(
    ...question.rubric.map((item, place) => {
      const points = item.share * question.points;
      const parts = [
        element("kbd", {}, place < 9 ? place + 1 : "·"),
        element("b", {}, `${points > 0 ? "+" : ""}${shown(points)}`.replace("-", "−")),
        element("span", {}, item.words),
      ];
      const ariaPressed = String(mark.items.includes(item.id));
      return element("li", {},
        element("button", { className: "item", ariaPressed, onclick: () => actions.toggle(place) }, ...parts),
        element("button", { className: "quiet", ariaLabel: `Edit item ${place + 1}`, onclick: () => actions.edit(item) }, "Edit"));
    }),
  );
  $("doubt").hidden = !mark.doubt;
  if (mark.doubt) {
    const before = inWords({ ...mark, comment: card.earlier_comment });
    $("why").textContent = mark.doubt === "changed"
      ? `This answer has changed. The earlier one had ${before}.`
      : `The automatic score under this override is now ${shown(card.automatic ?? 0)}.`;
    $("keep").replaceChildren(`Keep ${inWords({ ...mark, comment: "" })} `, element("kbd", {}, "k"));
  }
  const left = count(queue.cards.filter(isWaiting));
  Object.assign($("bar"), { max: count(queue.cards), value: count(queue.cards) - left });
  $("left").textContent = left ? `${left} to mark` : "All marked";
}

// Each problem is its words, and then a label and an action for each button.
function drawProblems(problems) {
  $("problems").replaceChildren(
    ...problems.map(([words, ...buttons]) =>
      element("div", {}, words, ...buttons.map(([label, onclick]) => element("button", { onclick }, label)))),
  );
}
