export const PHONE = { width: 390, height: 844 };
export const LAPTOP = { width: 1280, height: 800 };

/** Runs in the page. What runs off its edge, and the names that are cut while their row has room. */
function faultsOfLayout() {
  const top = [...document.querySelectorAll('[role=dialog]')].at(-1) ?? document.body;
  const faults = [];
  const say = (element) => `${element.tagName} “${element.textContent.slice(0, 50)}”`;

  // Tabs, code, graphs and maps are meant to be moved sideways.
  const PANS = '.MuiTabs-scroller, pre, svg, figure, .maplibregl-map, [aria-hidden=true], [data-truncated], td, th';
  for (const element of top.querySelectorAll('*')) {
    if (!element.checkVisibility() || element.parentElement.closest(PANS)) continue;
    const { right, width } = element.getBoundingClientRect();
    const scrolls = /auto|scroll/.test(getComputedStyle(element).overflowX) && !element.matches(PANS);
    if (scrolls && element.scrollWidth > element.clientWidth + 1) faults.push(`${say(element)} scrolls sideways`);
    else if (width > 1 && right > innerWidth + 1) faults.push(`${say(element)} runs off the edge`);
  }

  function spareIn(cell) {
    const walker = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    const boxes = [];
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const range = new Range();
      range.selectNode(node);
      const isFrame = node.childElementCount > 0 && !node.matches('[data-badge], button, svg, .MuiInputBase-root');
      if (!isFrame && !node.matches?.('div:not(:empty)')) boxes.push(...range.getClientRects());
    }
    const used = Math.max(...boxes.map(({ right }) => right)) - Math.min(...boxes.map(({ left }) => left));
    return cell.clientWidth - 24 - Math.max(0, used);
  }
  const isCut = (element) => element.scrollWidth > element.clientWidth + 1;
  const isInSight = (badge) => badge.offsetTop - badge.parentElement.firstElementChild.offsetTop < 15;

  for (const table of top.querySelectorAll('.data-table table')) {
    const cut = [...table.querySelectorAll('td, td [data-truncated]')].filter(
      (one) => one.checkVisibility() && isCut(one),
    );
    for (const name of cut.filter((one) => one.querySelector('[data-host]'))) {
      const badges = [...name.parentElement.querySelectorAll(':scope > [data-truncated] ~ [data-badge]')];
      if (badges.some(isInSight)) faults.push(`${say(name)} is cut for a badge`);
    }
    const roomy = [...table.querySelectorAll('th[data-column]')].find(({ cellIndex }) =>
      [...table.rows].every(({ cells }) => spareIn(cells[cellIndex]) > 24),
    );
    if (cut[0] && innerWidth < 600) faults.push(`${say(cut[0])} is cut`);
    else if (cut[0] && roomy) faults.push(`${say(cut[0])} is cut while ${say(roomy)} has room`);
  }
  return faults.slice(0, 3);
}

export async function layoutFaults(page, size) {
  await page.setViewportSize(size);
  // A drawer that has been closed stays beyond the edge for a moment.
  await page.waitForFunction(() =>
    [...document.querySelectorAll('[role=dialog]')].every((dialog) => dialog.getBoundingClientRect().left < innerWidth),
  );
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  return (await page.evaluate(faultsOfLayout)).map((fault) => `at ${size.width} px, ${fault}`);
}

/** What a reload must bring back: the headings, the chosen tabs, the filters and the page of each list. */
export const placeOf = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('h1, h2, [aria-selected=true], [data-active=true], [aria-sort], .data-table output')]
      .filter((element) => element.checkVisibility())
      .map(({ textContent }) => textContent),
  );
