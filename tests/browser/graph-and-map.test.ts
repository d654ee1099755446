import { expect, screenshot, test } from '../support/browser.ts';
import { watch } from './support.ts';

const ADDRESSES = 10_000;
const CAPE_TOWN = { lng: 18.4, lat: -33.9 };
const SAO_PAULO = { lng: -46.6, lat: -23.5 };
const PRAGUE = { lng: 14.4, lat: 50.1 };

/** A root with 100 names and 10,000 addresses: one in Cape Town, 150 in São Paulo, and the rest around Prague. */
async function plantEstate({ db }, tenant) {
  const root = await tenant.asset('acme.example');
  await db.$executeRaw`
    WITH planted AS (
      SELECT n, gen_random_uuid() AS id, 'domain' AS type, 'host-' || n || '.acme.example' AS value FROM generate_series(0, 99) n
      UNION ALL
      SELECT n, gen_random_uuid(), 'ipv4', host('198.18.0.0'::inet + n) FROM generate_series(0, ${ADDRESSES - 1}::int) n
    ), inserted AS (
      INSERT INTO assets (id, tenant_id, type, value, root_asset_id, confirmed_at)
      SELECT id, ${tenant.id}::uuid, type::asset_type, value, ${root.id}::uuid, now() FROM planted
    ), linked AS (
      INSERT INTO links (tenant_id, from_id, to_id, relation, method)
      SELECT ${tenant.id}::uuid, ${root.id}::uuid, id, 'hasSubdomain', 'dns' FROM planted WHERE type = 'domain'
      UNION ALL
      SELECT ${tenant.id}::uuid, name.id, address.id, 'resolvesTo', 'dns'
      FROM planted name JOIN planted address ON address.n % 100 = name.n WHERE name.type = 'domain' AND address.type = 'ipv4'
    )
    INSERT INTO asset_metadata (tenant_id, asset_id, kind, data)
    SELECT ${tenant.id}::uuid, id, 'geoip', CASE
      WHEN n = 0 THEN ${JSON.stringify(CAPE_TOWN)}::jsonb
      WHEN n <= 150 THEN ${JSON.stringify({ ...SAO_PAULO, city: 'São Paulo', country: 'BR' })}::jsonb
      ELSE jsonb_build_object('lng', ${PRAGUE.lng}::float8 + (n % 100 - 50) / 25.0, 'lat', ${PRAGUE.lat}::float8 + (n / 100 - 50) / 25.0) END
    FROM planted WHERE type = 'ipv4'`;
  await db.asset.update({ where: { id: root.id }, data: { lastScannedAt: new Date() } });
  await db.$executeRaw`ANALYZE assets, links, asset_metadata`;
}

/** What the graph's canvas holds, with each box's place on it. */
const boxesIn = (figure) =>
  figure.evaluate((container) =>
    // oxlint-disable-next-line no-underscore-dangle -- where Cytoscape keeps its instance
    container._cyreg.cy.nodes().map((node) => ({
      label: node.data('label'),
      position: node.renderedPosition(),
      hasIcon: node.numericStyle('background-image-opacity')[0] > 0,
    })),
  );

/** Where a place lies on the map as it opens, in the Mercator projection. */
function pixelOf({ lng, lat }, { width, height }) {
  const world = 512 * 2 ** 1.1;
  const north = (degrees) => Math.asinh(Math.tan((degrees * Math.PI) / 180)) / (2 * Math.PI);
  return { x: width / 2 + ((lng - 10) / 360) * world, y: height / 2 - (north(lat) - north(27)) * world };
}

test('the graph and the map take 10,000 assets, and a click leads to one', async ({
  product,
  tenant,
  signedInPage: page,
}) => {
  await plantEstate(product, tenant);
  const { problems, settled, visit } = watch(page, product.url);
  const drawer = page.getByRole('dialog', { name: 'Details' });
  const figure = page.getByRole('figure', { name: 'Graph of 10,000 assets' });
  async function clickOn(label) {
    await settled();
    await page.getByRole('button', { name: 'Re-center' }).click();
    await figure.click({ position: (await boxesIn(figure)).find((box) => label.test(box.label)).position });
  }

  await page.goto('/graph');
  await expect.poll(async () => (await boxesIn(figure)).length).toBeGreaterThan(10);
  const { length } = await boxesIn(figure);
  expect(length).toBeLessThan(100);
  await settled();
  await screenshot(page, 'large-graph');
  for (const [zoom, hasIcon] of [
    [0.37, false],
    [0.38, true],
  ]) {
    // oxlint-disable-next-line no-underscore-dangle -- as above
    await figure.evaluate((container, level) => void container._cyreg.cy.zoom(level), zoom);
    expect((await boxesIn(figure)).filter((box) => box.hasIcon !== hasIcon)).toEqual([]);
  }
  const columnsIn = async () => new Set((await boxesIn(figure)).map(({ position }) => position.x)).size;
  expect(await columnsIn()).toBeGreaterThan(10);
  await page.getByRole('button', { name: 'As a tree' }).click();
  await expect.poll(columnsIn).toBe(3);
  await page.getByRole('button', { name: 'As a tree' }).click();
  await clickOn(/^\d+ more$/);
  await expect.poll(async () => (await boxesIn(figure)).length).toBe(length + 25);

  await page.getByRole('searchbox', { name: 'Find an asset' }).fill('host-77.');
  await page.getByText('1 match').waitFor();
  await page.getByRole('button', { name: 'Full screen' }).click();
  await page.keyboard.press('Escape');
  const saved = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Take screenshot' }).click();
  expect((await saved).suggestedFilename()).toMatch(/^foreshore_graph_.*\.png$/);
  await clickOn(/^host-77\./);
  await drawer.getByRole('heading', { name: 'host-77.acme.example' }).waitFor();

  await visit('/');
  const card = page.getByRole('region', { name: 'Asset map' });
  await card.scrollIntoViewIfNeeded();
  const canvas = card.locator('canvas');
  const size = await canvas.boundingBox();
  /** The pointer becomes a hand once the points are drawn. */
  async function clickAt(place) {
    const position = pixelOf(place, size);
    await expect
      .poll(async () => {
        await canvas.hover({ position: { x: 5, y: size.height - 5 } });
        await canvas.hover({ position });
        return canvas.evaluate(({ style }) => style.cursor);
      })
      .toBe('pointer');
    await canvas.click({ position });
  }

  await clickAt(SAO_PAULO);
  await card.getByText('100 of 150').waitFor();
  await screenshot(page, 'large-map');
  expect(await card.getByRole('link', { name: /^198\.18\./ }).count()).toBe(100);
  await card.getByRole('button', { name: 'Close the list' }).click();
  await clickAt(CAPE_TOWN);
  await drawer.getByRole('heading', { name: '198.18.0.0' }).waitFor();
  expect(problems).toEqual([]);
});
