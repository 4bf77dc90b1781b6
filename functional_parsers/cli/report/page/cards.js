// A row's card. Model text only ever enters the page as a text node.

const LONGEST_INLINE = 48; // characters of an answer or a reference that fit in a card's header
const MAX_HITS = 200;
const UNSEEN = /([\s\p{Cc}\p{Cf}\ufe00-\ufe0f])/u;
const SIGNS_OF_SPACE = { " ": "␣", "\n": "↵", "\t": "→" };
const facts = JSON.parse(document.getElementById("facts").textContent);
const groupLabels = new Map(facts.groups);
const spaced = (name) => name.replaceAll("_", " ");
const figure = (count) => count.toLocaleString("en");
let sought = null; // the search, as a pattern

/** An element, from its tag and classes as in "span.faint.note". */
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.className = classes.join(" ");
  for (const child of children.flat(Infinity)) if (child) made.append(child);
  return made;
}

function hitsIn(text) {
  const hits = [];
  for (const hit of sought ? text.matchAll(sought) : []) if (hits.push([hit.index, hit.index + hit[0].length]) > MAX_HITS) break;
  return hits;
}

/** A text with the search's hits. If it is a piece of a longer one, `at` is its place in that. */
function withHits(text, hits = hitsIn(text), at = 0) {
  const pieces = [];
  let end = 0;
  for (const [from, to] of hits.map((hit) => hit.map((edge) => Math.max(0, Math.min(edge - at, text.length))))) {
    if (from === to) continue;
    pieces.push(text.slice(end, from), element("span.hit", text.slice(from, to)));
    end = to;
  }
  return [...pieces, text.slice(end)];
}

const codeOf = (letter) => `U+${letter.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}`;

/** A changed stretch, in which white space and invisible characters can be seen. */
function changed(tag, text) {
  const pieces = text.length > 2000 ? [text] : text.split(UNSEEN);
  const made = element(tag, pieces.map((piece, index) => {
    if (index % 2 === 0) return piece;
    const unseen = element("span", piece);
    unseen.dataset.shown = SIGNS_OF_SPACE[piece] ?? `‹${codeOf(piece)}›`;
    return unseen;
  }));
  if (text.length <= 4) made.title = [...text].map(codeOf).join(" ");
  return made;
}

function labelled(label, text) {
  return element("div.part", label && element("span.label", label), text);
}

/** A text in pieces, of which every second one is an answer. */
function marked(name, pieces) {
  const hits = hitsIn(pieces.join(""));
  let at = 0;
  return element(`pre.text.${name}`, pieces.map((piece, index) => {
    const nodes = withHits(piece, hits, at);
    at += piece.length;
    return index % 2 ? element("mark", nodes) : nodes;
  }));
}

function folded(selector, label, parts, isOpen) {
  const made = element(selector, element("summary", label), parts);
  made.open = Boolean(isOpen || made.querySelector(".hit"));
  return made;
}

/** The option that a value names, by its letter or else by its text. */
function optionOf(row, value) {
  const letter = value.trim().replace(/^[([]|[)\].:]$/g, "").toUpperCase();
  return row.options.find(([label]) => label === letter) ?? row.options.find(([, text]) => text === value);
}

const optionsOf = (row, values) => values.flatMap((value) => {
  const whole = optionOf(row, value);
  return whole ? [whole] : /^[A-Z](, ?[A-Z])+$/.test(value) ? value.split(",").map((one) => optionOf(row, one)) : [];
});

/** The question and its options, with those that were chosen by `answers` and by the reference. */
function question(row, answers) {
  const [chosen, right] = [optionsOf(row, answers), optionsOf(row, row.references)];
  const options = row.options.map((option) => {
    const roles = [chosen.includes(option) && "answer", right.includes(option) && "reference"].filter(Boolean);
    const selector = ["span.option", ...roles.map((role) => `is-${role}`)].join(".");
    const said = roles.length > 0 && element("small", ` ← ${roles.join(" and ")}`);
    return element(selector, element("b", option[0]), " ", withHits(option[1]), said);
  });
  return [
    row.prompt && labelled("Question", element("div.text.prompt", withHits(row.prompt))),
    options.length > 0 && labelled("Options", element("div.text.options", options)),
  ];
}

/** The answer and the reference, for a card's header; or for below it, if one of them is long. */
function values(row) {
  const reference = row.references.length ? row.references.join("  |  ") : null;
  const isCompared = row.status === "wrong" && row.answer !== null && row.references.length === 1 && !row.options.length;
  const runs = isCompared && differences(row.answer, reference);
  const shown = [["answer", row.answer, "del"], ["reference", reference, "ins"]]
    .map(([name, text, tag], side) => ({
      name,
      text,
      nodes: runs ? runs.map((run) => (run[2] ? run[side] : changed(tag, run[side]))) : withHits(text ?? ""),
    }))
    .filter(({ text }) => text !== null);
  const label = (name) => (name === "reference" && row.references.length > 1 ? "references" : name);
  if (shown.some(({ text }) => text.length > LONGEST_INLINE || text.includes("\n"))) {
    const blocks = shown.map(({ name, nodes }) => labelled(label(name), element(`pre.text.${name}`, nodes)));
    return { below: element("div.sides.values", blocks) };
  }
  const inline = shown.map(({ name, text, nodes }) => {
    const [letter, meaning] = optionOf(row, text) ?? [];
    const cut = meaning?.length > LONGEST_INLINE ? `${[...meaning].slice(0, LONGEST_INLINE).join("")}…` : meaning;
    const gloss = letter && element("span.meaning", ` (${meaning === text ? letter : cut})`);
    return element("span", `${label(name)} `, text ? element(`b.${name}`, nodes) : element("i", "empty"), gloss);
  });
  return { inline };
}

function turns(label, messages) {
  const parts = messages.map(([role, text]) => labelled(role, marked("turn", [text])));
  return parts.length > 0 && folded("details.turns", `${label} (${parts.length})`, parts);
}

/** All that the model wrote, in its order. */
function completion(row) {
  const [reasoning, reply] = [row.reasoning.join(""), row.reply.join("")];
  const isSilent = !reply && !row.calls.length;
  const label = `Reasoning (${figure(reasoning.length)} characters)`;
  const holdsAnswer = row.reasoning.length > 1 || row.sign === "answer_only_in_reasoning";
  const thought = reasoning && labelled("", marked("reasoning", row.reasoning));
  return [
    turns("Earlier turns", row.before),
    thought && folded("details", label, thought, isSilent || holdsAnswer),
    reply && labelled("Reply", marked("reply", row.reply)),
    isSilent && labelled("Reply", element("i.faint", "There is none.")),
    row.calls.map((call) => labelled("Tool call", marked("call", [call]))),
    turns("Later turns", row.after),
  ];
}

function place(row, where) {
  const label = facts.by && (groupLabels.get(row.group) ?? row.group);
  const group = /^[\d.]+$/.test(label) ? `${facts.by} ${label}` : label;
  const named = [group, row.id && `id ${row.id}`].filter(Boolean).join(" · ");
  const made = element("span.faint.where", withHits(named), named && where && " · ", where);
  if (group) made.title = row.group;
  return made;
}

function header(row, inline, where) {
  const confidence = row.confidence !== null && element("span.faint", `confidence ${row.confidence.toFixed(2)}`);
  const score = row.score !== null && element("span", "score ", element("b", row.score));
  const badge = element("span.badge", spaced(row.status));
  const parts = row.parts.map(([name, score, weight, reason]) =>
    element("span.faint.scored", `${name} `, element("b", score), weight !== null && ` × ${weight}`, reason && ` (${reason})`));
  const isSaid = row.parts.some(([name, , , reason]) => reason && [reason, `${name}: ${reason}`].includes(row.said));
  const lacks = !row.references.length && element("i.faint", "no reference");
  return element("header", badge, inline, lacks, score, parts, !isSaid && element("span.faint.note", row.said), confidence, where);
}

function card(row) {
  const { inline, below } = values(row);
  const sign = row.sign && labelled("Sign", element("div.sign", element("b", facts.signs[row.sign]), `: ${row.detail}`));
  const asked = question(row, row.answer === null ? [] : [row.answer]);
  return element(`article.${row.status}`, header(row, inline, place(row, row.where)), sign, asked, below, completion(row));
}

/** A question that changed, with its samples from the two runs side by side. */
function change(item) {
  const first = item.sides[0][0];
  const sides = item.sides.map((rows, side) => {
    const [shown, ...others] = rows.map((row) => {
      const { inline, below } = values(row);
      const where = place({ group: row.group }, row.where.match(/(line|row) \d+(, sample \d+)?$/)[0]);
      return element(`div.sample.${row.status}`, header(row, inline, where), below, completion(row));
    });
    const name = element("div.label", element("b", "AB"[side]), ` ${facts.names[side]}`);
    return element("div.side", name, shown, others.length > 0 && folded("details", `More samples (${others.length})`, others));
  });
  const [a, b] = item.shares.map((share) => `${Math.round(100 * share)}%`);
  const top = element("header", element("span.badge", item.status), `${a} correct in A, ${b} in B`, first.id && element("span.faint.where", withHits(`id ${first.id}`)));
  return element(`article.${item.status}`, top, question(first, []), element("div.sides", sides));
}

/** Scroll each long text to what matters in it: a hit, the answer, a difference, or else its end. */
function reveal(parent) {
  const long = [...parent.querySelectorAll(".text:not(.is-placed)")].filter((text) => text.scrollHeight > text.clientHeight + 2);
  for (const text of long) {
    text.classList.add("is-placed");
    text.tabIndex = 0;
    text.parentElement.classList.add("is-long");
    text.after(element("button.link.more", `Show all ${figure(text.textContent.length)} characters`));
  }
  const tops = long.map((text) => {
    const target = text.querySelector(".hit") ?? text.querySelector("mark, del, ins, .is-reference");
    if (target) return target.offsetTop - text.clientHeight / 2;
    return text.matches(".reply, .reasoning, .prompt") ? text.scrollHeight : 0;
  });
  long.forEach((text, index) => (text.scrollTop = tops[index]));
}
