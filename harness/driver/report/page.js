// A click on a column's heading sorts its table. Cells without a number go last either way.
document.addEventListener("click", (event) => {
  const heading = event.target.closest("th");
  if (!heading) return;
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
});
