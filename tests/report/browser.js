// Loads run/report.html in a frame, runs the test that the address names, and says how it went.
const HEIGHT = 800;

function assert(condition, complaint) {
  if (!condition) throw new Error(complaint);
}

// The duration that a cell starts with, after any name, in nanoseconds.
function duration(cell) {
  const match = cell.textContent.match(/^(?:\w+ )?([\d.]+) (ns|µs|ms|s)\b/);
  return match && match[1] * { ns: 1, "µs": 1e3, ms: 1e6, s: 1e9 }[match[2]];
}

function verdictsAreOnScreen(page, width) {
  const verdicts = [...page.querySelector("table").querySelectorAll(".holds, .fails, .inconclusive")];
  assert(verdicts.length === 5, `${verdicts.length} verdicts`);
  for (const box of verdicts.map((cell) => cell.getBoundingClientRect()))
    assert(box.right <= width && box.bottom <= HEIGHT, `a verdict ends at ${box.right}, ${box.bottom}`);
}

const tests = {
  sorting(page) {
    let mixed = 0;
    for (const table of [...page.querySelectorAll("table")].slice(0, 40))
      for (const heading of table.rows[0].cells)
        for (const sign of [1, -1]) {
          heading.click();
          const cells = [...table.tBodies[0].rows].map((row) => row.cells[heading.cellIndex]);
          const keys = cells.filter((cell) => "key" in cell.dataset).map((cell) => +cell.dataset.key);
          const durations = cells.map(duration).filter(Boolean);
          for (const values of [keys, durations])
            assert(values.every((value, i) => !i || sign * (value - values[i - 1]) >= 0),
                   `${heading.textContent} is in the order ${values}`);
          mixed += /µs/.test(cells.map((cell) => cell.textContent)) && /^\w+ [\d.]+ ms/m.test(
              cells.map((cell) => cell.textContent).join("\n"));
        }
    assert(mixed > 0, "no column had names before different units");
  },

  reading(page, width) {
    verdictsAreOnScreen(page, width);
    assert(page.querySelector(".advice").getBoundingClientRect().bottom <= HEIGHT, "the advice is cut off");
    for (const figure of page.querySelectorAll("figure"))
      assert(figure.querySelector("a"), `figure ${figure.firstChild.alt} has no link`);
    for (const link of page.querySelectorAll("p a[href^='#']")) {
      link.addEventListener("click", (event) => event.preventDefault());
      link.click();
      assert(page.getElementById(link.hash.slice(1)).closest("details")?.open ?? true, link.hash);
    }
  },

  printing(page) {
    const closed = () => page.querySelectorAll("details:not([open])").length, before = closed();
    page.defaultView.dispatchEvent(new Event("beforeprint"));
    assert(before > 0 && closed() === 0, `${closed()} folds of ${before} stay closed`);
    page.defaultView.dispatchEvent(new Event("afterprint"));
    assert(closed() === before, "the folds stay open");
  },

  phone(page, width) {
    verdictsAreOnScreen(page, width);
    assert(page.querySelector(".advice").getBoundingClientRect().bottom <= HEIGHT, "the advice is cut off");
    for (const fold of page.querySelectorAll("details")) fold.open = true;
    for (const image of page.images) {
      const drawn = image.naturalWidth, shown = image.getBoundingClientRect();
      assert(shown.right <= width && shown.width > 0.68 * drawn, `${image.alt}: ${drawn} in ${shown.width}`);
    }
    for (const box of [page.documentElement, ...page.querySelectorAll(".table")])
      assert(box.scrollWidth <= box.clientWidth, `"${box.textContent.slice(0, 40)}" scrolls sideways`);
  },

  async dark(page) {
    const style = page.defaultView.getComputedStyle(page.body);
    const red = (colour) => +colour.match(/\d+/)[0];
    assert(red(style.backgroundColor) < 50 && red(style.color) > 200, style.backgroundColor);
    assert(page.defaultView.getComputedStyle(page.images[0]).filter.includes("invert"), "figures stay white");
    for (const image of page.images) assert(image.naturalWidth > 0, `${image.alt} does not load`);
  },
};

const asked = new URLSearchParams(location.search);
const frame = document.createElement("iframe");
frame.style = `width: ${asked.get("width")}px; height: ${HEIGHT}px; border: 0`;
frame.src = "run/report.html";
frame.onload = async () => {
  const say = (words) => (document.querySelector("output").textContent = words);
  try {
    await tests[asked.get("test")](frame.contentDocument, +asked.get("width"));
    say("passed");
  } catch (error) {
    say(error.message.replaceAll("\n", " "));
  }
};
document.body.append(frame);
