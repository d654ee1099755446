/** Gathers all that must never happen on a page: a console error, a failed request, or one to another origin. */
export function watch(page, origin) {
  const problems = [];
  const note = (text) => problems.push(`${page.url().replace(origin, '')}: ${text}`);
  const pending = new Set();
  page.on('console', (message) => message.type() === 'error' && note(message.text()));
  page.on('dialog', (dialog) => note(`a script opened a dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on('response', (response) => response.status() >= 400 && note(`${response.status()} from ${response.url()}`));
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== origin) note(`a request to ${request.url()}`);
    if (request.resourceType() === 'fetch' || request.resourceType() === 'script') pending.add(request);
  });
  page.on('requestfinished', (request) => pending.delete(request));
  page.on('requestfailed', (request) => {
    pending.delete(request);
    if (request.failure().errorText !== 'net::ERR_ABORTED') note(`${request.url()} failed`);
  });
  page.on('domcontentloaded', () => pending.clear());

  /** Waits until the screen has loaded all that it asked for. */
  async function settled() {
    do {
      await page.waitForFunction(
        () =>
          document.querySelector('[data-path]:has(main)')?.dataset.path === location.pathname + location.search &&
          !document.querySelector('[aria-label^=Loading], [aria-busy=true]'),
      );
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    } while (pending.size > 0);
  }

  /** Goes to a path as the Back button would, which spares loading the console again. */
  async function visit(path) {
    await page.evaluate((to) => {
      history.pushState({ idx: history.state.idx + 1 }, '', to);
      dispatchEvent(new PopStateEvent('popstate'));
    }, path);
    await settled();
  }

  return { problems, settled, visit };
}
