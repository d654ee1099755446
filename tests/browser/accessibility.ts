import axe from 'axe-core';

/**
 * Runs in the page. A look is what an element's faults can follow from: its tag, styles, attributes and whether it has
 * text, and its parent's styles. Returns the outermost elements whose looks are new, and those looks.
 */
function unseenParts(known) {
  const seen = new Set(known);
  const looks = [];
  const parts = [];
  const theme = matchMedia('(prefers-color-scheme: dark)').matches;
  for (const element of document.body.querySelectorAll('*:not(svg *)')) {
    if (!element.checkVisibility() || element.closest('[aria-hidden=true]')) continue;
    const { tagName, role, parentElement, textContent } = element;
    const styles = [element, parentElement].map((styled) => styled.getAttribute('class'));
    const look = [theme, tagName, role, styles, element.getAttributeNames(), textContent.trim() !== ''].join();
    if (seen.has(look)) continue;
    seen.add(look);
    looks.push(look);
    if (!parts.at(-1)?.contains(element)) parts.push(element);
  }
  return { looks, parts };
}

/**
 * Returns a function that lists axe's serious and critical findings on the page. Axe takes up to a second for a whole
 * screen, and most of each screen is like the one before, so it is given only the parts with something new in them.
 */
export function auditor(page) {
  const known = [];
  return async function audit() {
    if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
    const found = await page.evaluateHandle(unseenParts, known);
    const { looks, findings } = await found.evaluate(async ({ parts, ...rest }) => {
      if (parts.length === 0) return { ...rest, findings: [] };
      // Text that is fading in has not reached its contrast.
      for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
      const { violations } = await window.axe.run(parts, { resultTypes: ['violations'], preload: false });
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      return {
        ...rest,
        findings: serious.flatMap(({ id, nodes }) =>
          nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)} ${failureSummary}`),
        ),
      };
    });
    known.push(...looks);
    return findings;
  };
}
