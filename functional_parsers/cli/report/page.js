// Model text only ever enters the page as a text node.
const PAGE_SIZE = 50;
const FILTERS = ["status", "note", "group"];
const byId = (id) => document.getElementById(id);
const rows = JSON.parse(byId("data").textContent);
const texts = rows.map((row) =>
  [row.reply.join(""), row.reasoning, row.answer, row.reference, row.where].join("\n").toLowerCase(),
);
let page = 0;

function card(row) {
  const article = byId("row").content.firstElementChild.cloneNode(true);
  const part = (selector) => article.querySelector(selector);
  article.className = row.status;
  part(".badge").textContent = row.status.replace("_", " ");
  for (const name of ["answer", "reference"]) {
    part(`.${name}`).textContent = row[name];
    part(`.${name}`).parentElement.hidden = row[name] === null;
  }
  part(".note").textContent = row.note;
  part(".where").textContent = row.group === null ? row.where : `${row.group} · ${row.where}`;
  part("details").hidden = !row.reasoning;
  part("details pre").textContent = row.reasoning;
  const [before, answer, after] = row.reply;
  const mark = document.createElement("mark");
  mark.textContent = answer;
  part(".reply").append(before, answer && mark, after);
  return article;
}

function show() {
  const wanted = byId("search").value.toLowerCase();
  const found = rows.filter(
    (row, index) =>
      FILTERS.every((name) => [row[name], ""].includes(byId(name).value)) && texts[index].includes(wanted),
  );
  const first = page * PAGE_SIZE;
  const shown = found.slice(first, first + PAGE_SIZE);
  byId("rows").replaceChildren(...shown.map(card));
  byId("count").textContent = found.length ? `${first + 1}–${first + shown.length} of ${found.length}` : "No rows";
  byId("previous").disabled = page === 0;
  byId("next").disabled = first + PAGE_SIZE >= found.length;
  for (const mark of document.querySelectorAll("mark")) {
    mark.parentElement.scrollTop = mark.offsetTop - mark.parentElement.clientHeight / 2;
  }
}

for (const name of FILTERS) {
  const values = [...new Set(rows.map((row) => row[name]))].filter(Boolean).sort();
  byId(name).append(...values.map((value) => new Option(name === "status" ? value.replace("_", " ") : value, value)));
  byId(name).hidden = !values.length;
}
for (const name of [...FILTERS, "search"]) {
  byId(name).addEventListener("input", () => { page = 0; show(); });
}
byId("previous").addEventListener("click", () => { page -= 1; show(); });
byId("next").addEventListener("click", () => { page += 1; show(); });
show();
