// Runs within report.html. Each test throws if the page is wrong.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function assert(condition, complaint) {
  if (!condition) throw new Error(complaint);
}

// The duration that a cell starts with, after any name, in nanoseconds.
function duration(cell) {
  const match = cell.textContent.match(/^(?:\w+ )?([\d.]+) (ns|µs|ms|s)\b/);
  return match && match[1] * { ns: 1, "µs": 1e3, ms: 1e6, s: 1e9 }[match[2]];
}

// From the top left of the element, at 0, to its bottom right, at 1.
function pointIn(selector, share) {
  const box = document.querySelector(selector).getBoundingClientRect(), inset = 3;
  return { x: box.left + inset + share * (box.width - 2 * inset),
           y: box.top + inset + share * (box.height - 2 * inset) };
}

// As WCAG defines it, for a colour that is seen through a filter.
function luminance(colour, filter) {
  const canvas = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { filter, fillStyle: colour });
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map(
      (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

async function svgAt(url) {
  return new DOMParser().parseFromString(await (await fetch(url)).text(), "image/svg+xml");
}

const tests = {
  sorting() {
    let mixed = 0;
    for (const table of all("table").slice(0, 40))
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

  // These take about half of a phone's screen, so other fonts cannot push them off it.
  trust() {
    const seen = all("p, pre").filter((part) => part.getBoundingClientRect().bottom <= innerHeight);
    const text = seen.map((part) => part.innerText).join("\n");
    for (const words of [/This run was noisy/, /Distrust these cases.*: \w+/, /^make bench RESUME=run /m])
      assert(words.test(text), `no ${words} in: ${text}`);
  },

  advice() {
    assert(all(".advice tbody tr").length >= 4, "there is little advice");
    for (const row of all(".advice tbody tr")) {
      assert(/\w+ ÷ \w+ is ([\d.]+ \[[\d.]+, [\d.]+\]|less than)/.test(row.innerText), row.innerText);
      const figure = document.getElementById(row.querySelector("a").hash.slice(1));
      assert(figure.querySelector("img"), `no figure for: ${row.innerText}`);
    }
  },

  async links() {
    for (const link of all("a:not([download])")) {
      assert(link.getAttribute("href").startsWith("#"), `${link.href} is another file`);
      link.addEventListener("click", (event) => event.preventDefault());
      link.click();
      assert(document.getElementById(link.hash.slice(1)).closest("details")?.open ?? true, link.hash);
    }
    for (const figure of all("figure")) {
      const saved = await svgAt(figure.querySelector("a[download$='.svg']").href);
      assert(saved.querySelector("svg text"), `${figure.id} cannot be saved`);
    }
  },

  printing() {
    const closed = () => all("details:not([open])").length, before = closed();
    dispatchEvent(new Event("beforeprint"));
    assert(before > 0 && closed() === 0, `${closed()} folds of ${before} stay closed`);
    dispatchEvent(new Event("afterprint"));
    assert(closed() === before, "the folds stay open");
  },

  phone() {
    for (const fold of all("details")) fold.open = true;
    for (const cell of all("td"))
      assert(!cell.textContent || cell.checkVisibility(), `"${cell.textContent}" is hidden`);
    for (const image of document.images) {
      const drawn = image.naturalWidth, shown = image.getBoundingClientRect();
      assert(shown.right <= innerWidth && shown.width > 0.68 * drawn, `${image.alt}: ${drawn} in ${shown.width}`);
    }
    for (const box of [document.documentElement, ...all(".table")])
      assert(box.scrollWidth <= box.clientWidth, `"${box.textContent.slice(0, 40)}" scrolls sideways`);
  },

  dark() {
    const style = getComputedStyle(document.body), filter = getComputedStyle(document.images[0]).filter;
    assert(luminance(style.backgroundColor, "none") < 0.05, style.backgroundColor);
    assert(luminance(style.color, "none") > 0.6, style.color);
    assert(luminance("white", filter) < 0.05, "figures stay white");
    for (const image of document.images) assert(image.naturalWidth > 0, `${image.alt} does not load`);
  },

  // A bar's fill may be pale, so its outline must have the contrast of 3 that WCAG asks of graphics.
  async bars() {
    const images = all("[id^=figure-global-roots] img");
    assert(images.length === 2, `${images.length} figures of global roots`);
    for (const image of images) {
      const filter = getComputedStyle(image).filter, bars = all("polygon[fill-opacity]", await svgAt(image.src));
      assert(bars.length > 10, `${bars.length} bars`);
      for (const bar of bars) {
        const outline = bar.parentNode.nextElementSibling?.getAttribute("stroke") ?? "white";
        const levels = [luminance(outline, filter) + 0.05, luminance("white", filter) + 0.05];
        assert(Math.max(...levels) >= 3 * Math.min(...levels), `a bar's outline is ${outline}`);
      }
    }
  },
};
