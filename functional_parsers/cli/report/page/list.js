// The list of cards: its filters, its search and its pages, all of which the address remembers.

const PAGE_SIZE = 50;
const TYPING_PAUSE = 200; // in milliseconds
const OTHER = "other reasons";
const PLACE = /^(?:(.+),\s*)?(line|row)\s+(\d[\d,]*?)(?:,?\s*sample\s+(\d+))?$/i;
const byId = (id) => document.getElementById(id);
const filters = [...document.querySelectorAll("#filters select")];
const controls = [...filters, byId("search")];
const rowsOf = (item) => item.sides?.flat() ?? [item];
let items = [];
let page = 0;
let typing = null; // the timer of a search that has yet to run

async function unpacked() {
  const packed = atob(byId("data").textContent);
  const bytes = new Uint8Array(packed.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = packed.charCodeAt(at);
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const lines = (await new Response(reader).text()).split("\n").filter(Boolean);
  return lines.map((line) => JSON.parse(line)).sort((a, b) => a.order - b.order);
}

const hasOtherReason = ({ status, note }) => ["no_answer", "failed"].includes(status) && !facts.reasons.includes(note);

function passes(item) {
  return filters.every(({ id, value }) => !value || (id === "note" && value === OTHER ? hasOtherReason(item) : item[id] === value));
}

/** How many rows of the whole run pass the filters, where that was counted. */
function countInRun() {
  const isCounted = ({ id, value }) => !value || value === OTHER || facts.counts.some((one) => one[id] === value);
  return filters.every(isCounted) ? facts.counts.filter(passes).reduce((sum, one) => sum + one.count, 0) : null;
}

function textsOf(row) {
  const listed = [row.references, row.calls, row.options, row.before, row.after].flat(2);
  return [row.reply.join(""), row.reasoning.join(""), row.prompt, row.answer, row.id && `id ${row.id}`, facts.by && row.group, row.detail, ...listed];
}

/** The test for a row. "line 12" is a place; in quotation marks it is text like any other. */
function searchFor(query) {
  const [, file = "", kind, digits, sample] = query.match(PLACE) ?? [];
  const words = query.replace(/^["“](.+)["”]$/, "$1").split(/\s+/).filter(Boolean);
  const escaped = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  sought = words.length && !kind ? new RegExp(escaped.join("\\s+"), "giu") : null;
  if (!kind) return (row) => !sought || textsOf(row).some((text) => text && text.search(sought) >= 0);
  const isSample = (row) => !sample || (row.where.match(/, sample (\d+)$/)?.[1] ?? "1") === sample;
  return (row) => row.number === Number(digits.replaceAll(",", "")) && row.where.includes(file) && isSample(row);
}

function whyNoSign() {
  const [sign, status, group] = ["sign", "status", "group"].map((id) => byId(id).value);
  const where = group && ` at ${facts.by} ${groupLabels.get(group)}`;
  return `No ${status && `“${spaced(status)}” `}row${where} shows ${sign ? `the sign “${facts.signs[sign]}”` : "a sign"}. This page holds only rows that do.`;
}

function notice(query, matches, found) {
  if (!query) {
    const whole = facts.isSample && filters.some(({ value }) => value) ? countInRun() : found.length;
    if (whole === null) return "This counts only what is in the page, which is a sample of the run.";
    if (!whole && facts.signs && filters.some(({ value }) => value)) return whyNoSign();
    return whole > found.length ? `The whole run has ${figure(whole)} of these, and this page holds ${figure(found.length)}.` : "";
  }
  const filteredOut = found.length ? 0 : items.filter((item) => rowsOf(item).some(matches)).length;
  if (filteredOut) return `The filters hide ${figure(filteredOut)} that the search finds.`;
  if (!PLACE.test(query)) return facts.isSample ? "Only this page's sample was searched, and not the whole run." : "";
  if (found.length) return "";
  const [, , kind, digits] = query.match(PLACE);
  const number = Number(digits.replaceAll(",", ""));
  if (!number || number > facts.last) return `There is no ${kind} ${digits}.${facts.last ? ` The last is ${figure(facts.last)}.` : ""}`;
  const why = facts.isSample ? "is not in this page's sample; --report-rows raises it" : "is not among this page's rows";
  return `${query[0].toUpperCase()}${query.slice(1)} ${why}. To search for those words, put them in quotation marks.`;
}

function show() {
  const query = byId("search").value.trim();
  const matches = searchFor(query);
  const found = items.filter((item) => passes(item) && rowsOf(item).some(matches));
  page = Math.max(0, Math.min(page, Math.ceil(found.length / PAGE_SIZE) - 1));
  const first = page * PAGE_SIZE;
  const shown = found.slice(first, first + PAGE_SIZE);
  byId("rows").replaceChildren(...shown.map((item) => (item.sides ? change(item) : card(item))));
  const count = `${figure(first + 1)}–${figure(first + shown.length)} of ${figure(found.length)}`;
  for (const counter of document.querySelectorAll(".count")) {
    counter.textContent = found.length ? count + (facts.isSample ? " in the sample" : "") : "No rows";
  }
  for (const button of document.querySelectorAll("[data-turn]")) {
    button.disabled = button.dataset.turn < 0 ? page === 0 : first + PAGE_SIZE >= found.length;
  }
  byId("foot").hidden = found.length <= PAGE_SIZE;
  byId("notice").textContent = notice(query, matches, found);
  byId("notice").hidden = !byId("notice").textContent;
  reveal(byId("rows"));
}

/** Back undoes each change, but a search that is being typed is only one. */
function go(toPage, isTyped = false) {
  clearTimeout(typing);
  page = toPage;
  const state = [...controls.map(({ id, value }) => [id, value]), ["page", page && page + 1]];
  const address = `#${new URLSearchParams(state.filter(([, value]) => value))}`;
  if (address !== (location.hash || "#")) history[isTyped && history.state?.isTyped ? "replaceState" : "pushState"]({ isTyped }, "", address);
  show();
}

function set(valueOf) {
  for (const control of controls) control.value = valueOf(control.id) ?? "";
  for (const filter of filters) filter.selectedIndex = Math.max(filter.selectedIndex, 0);
}

function restore() {
  clearTimeout(typing);
  const state = new URLSearchParams(location.hash.slice(1));
  set((id) => state.get(id));
  page = (parseInt(state.get("page")) || 1) - 1;
  show();
}

function choicesOf(id) {
  if (id === "group") return facts.groups;
  if (id === "sign") return Object.entries(facts.signs);
  const known = [...items, ...facts.counts];
  const values = [...new Set(known.map((one) => one[id]))].filter(Boolean).sort();
  if (id === "note" && known.some(hasOtherReason)) values.push(OTHER);
  return values.map((value) => [value, id === "status" ? spaced(value) : value]);
}

/** A click anywhere on a plot means the point that is nearest from side to side. */
function nearest(plot, x) {
  const distance = (point) => Math.abs(plot.getBoundingClientRect().x + point.cx.baseVal.value - x);
  return [...plot.querySelectorAll("circle")].reduce((best, point) => (distance(point) < distance(best) ? point : best));
}

function clicked({ target, clientX }) {
  const plot = target.closest(".plot > svg");
  const control = plot ? nearest(plot, clientX) : target.closest("[data-filter], [data-turn]");
  const { filter, turn } = control?.dataset ?? {};
  if (filter) set((id) => JSON.parse(filter)[id]);
  if (filter || turn) go(filter ? 0 : page + Number(turn));
  if (filter || (turn && (control.disabled || control.closest("#foot")))) {
    byId("filters").scrollIntoView();
    byId(byId("rows").childElementCount || byId("notice").hidden ? "rows" : "notice").focus({ preventScroll: true });
  }
  if (target.matches(".more")) {
    target.parentElement.classList.add("is-whole");
    target.previousElementSibling.focus({ preventScroll: true });
    target.remove();
  }
}

async function start() {
  items = await unpacked();
  for (const filter of filters) {
    for (const [value, label] of choicesOf(filter.id)) filter.append(new Option(label, value));
    filter.hidden = filter.length < 2;
  }
  for (const filter of filters) filter.addEventListener("input", () => go(0));
  byId("search").addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(go, TYPING_PAUSE, 0, true);
  });
  document.addEventListener("click", clicked);
  document.addEventListener("toggle", ({ target }) => reveal(target), true);
  addEventListener("hashchange", restore);
  addEventListener("pageshow", ({ persisted }) => persisted && restore());
  // What was typed while the rows were being unpacked counts too.
  if (byId("search").value && !location.hash) go(0);
  else restore();
}

start().catch((error) => {
  byId("count").textContent = `This browser can't show the rows: ${error.message}`;
  throw error;
});
