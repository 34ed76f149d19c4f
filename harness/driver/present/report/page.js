// A click on a column's heading sorts its table. Cells without a number go last.
function sortBy(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");

  const body = heading.closest("table").tBodies[0];
  const order = (a, b) => {
    if ("key" in a.dataset !== "key" in b.dataset) return "key" in a.dataset ? -1 : 1;
    if ("key" in a.dataset) return sign * (a.dataset.key - b.dataset.key);
    return sign * a.textContent.trim().localeCompare(b.textContent.trim(), "en", { numeric: true });
  };
  const column = heading.cellIndex;
  body.append(...[...body.rows].sort((a, b) => order(a.cells[column], b.cells[column])));
}
// The keyboard gets a button, since a heading that took the focus would keep a drag from selecting.
for (const heading of document.querySelectorAll("th")) {
  heading.append(Object.assign(document.createElement("button"), { ariaLabel: "Sort" }));
  heading.onclick = (event) => {
    if (getSelection().isCollapsed || event.target !== heading) sortBy(heading);
  };
}

// Each figure can be saved from the page itself.
for (const figure of document.querySelectorAll("figure")) {
  const download = `${figure.id.replace("figure-", "")}.svg`, href = figure.querySelector("img").src;
  const link = Object.assign(document.createElement("a"), { download, href, textContent: "Save as SVG" });
  figure.querySelector("p").prepend(link, " ");
}

// The contents.
const contents = Object.assign(document.createElement("details"), { className: "contents" });
contents.innerHTML = "<summary>Contents</summary><nav></nav>";
for (const { id, textContent } of document.querySelectorAll("h2"))
  contents.lastChild.append(Object.assign(document.createElement("a"), { href: `#${id}`, textContent }));
document.querySelector("h1").after(contents);

// What page.css needs to wrap the rows of a wide table.
for (const table of document.querySelectorAll("table")) {
  const columns = [...table.rows[0].cells].map((heading) => heading.textContent.trim());
  if (columns.length <= 3) continue;
  table.classList.add("wraps");
  for (const cell of table.querySelectorAll("td")) {
    cell.dataset.column = columns[cell.cellIndex].replace(" [95%]", "");
    if (!cell.textContent.trim()) cell.textContent = "";
  }
}

// Paper has no folds.
onbeforeprint = () => {
  const closed = document.querySelectorAll("details:not([open])");
  for (const fold of closed) fold.open = true;
  onafterprint = () => closed.forEach((fold) => (fold.open = false));
};

// A link opens the fold that it leads to.
function unfold(anchor) {
  const target = document.getElementById(anchor.slice(1));
  if (target?.closest("details")) target.closest("details").open = true;
}
unfold(location.hash);
document.addEventListener("click", (event) => unfold(event.target.closest("a")?.hash ?? ""));
