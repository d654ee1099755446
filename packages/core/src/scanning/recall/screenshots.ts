import { createHash } from 'node:crypto';
import type { TenantDb } from '@foreshore/db';
import { insideOf } from '@foreshore/ledger/graph';
import type { Runtime } from '@foreshore/runtime';
import type { HomePage } from '@foreshore/scanner';
import { unique } from '@foreshore/shared/collections';
import type { KnownFor } from '@foreshore/shared/scanning/known';
import type { Site } from '@foreshore/shared/scanning/subject';
import { ago, days, hours, seconds } from '@foreshore/shared/time';

const REDRAW_AFTER = days(7);
const MAX_WAIT_FOR_SCAN = hours(1);
const PUT_OFF_WHILE_SCANNING = seconds(20);
const MAX_NAMES = 500;

/** An asset has one picture: of HTTPS on its usual port if it has that, and otherwise of its lowest port. */
function rankOf(url: string): number {
  const { port, protocol } = new URL(url);
  return Number(port || (protocol === 'https:' ? -1 : 0));
}

/** Where the names that a page or its crawl mentions may be asked for files, as of the last scan. IPv4 is preferred. */
async function addressesFor(db: TenantDb, { asset }: Site, body: string): Promise<Record<string, string>> {
  const { tenantId } = db;
  const inPage = unique(body.toLowerCase().match(/(?<=\/\/)[a-z\d.-]{4,253}/g) ?? []).slice(0, MAX_NAMES);
  const rows = await db.$queryRaw<{ name: string; address: string }[]>`
    SELECT DISTINCT ON (n.value) n.value AS name, a.value AS address
    FROM assets n
    JOIN links l ON l.tenant_id = n.tenant_id AND l.from_id = n.id AND l.relation IN ('resolvesTo', 'hostedAt') AND l.misses = 0
    JOIN assets a ON a.tenant_id = l.tenant_id AND a.id = l.to_id
    WHERE n.tenant_id = ${tenantId}::uuid AND n.access >= 'web' AND a.access >= 'web' AND n.id = ANY(ARRAY(
      SELECT id FROM assets WHERE tenant_id = ${tenantId}::uuid AND type = 'domain' AND value = ANY(${inPage}::text[])
        AND inside_of = ${insideOf(db, asset.id)}
      UNION SELECT to_id FROM links WHERE tenant_id = ${tenantId}::uuid AND from_id = ${asset.id}::uuid AND relation = 'linksTo'))
    ORDER BY n.value, a.type`;
  return Object.fromEntries(rows.map(({ name, address }) => [name, address]));
}

export async function sittingFor(
  db: TenantDb,
  site: Site & { earlier: HomePage },
  { settings }: Runtime,
): Promise<KnownFor<'screenshot'>> {
  const { tenantId } = db;
  const { page } = site.earlier;
  const shown = await db.screenshot.findFirst({
    where: { tenantId, assetId: site.asset.id, takenAt: { gt: ago(2 * REDRAW_AFTER) } },
    select: { url: true },
  });
  if (shown && rankOf(shown.url) < rankOf(page.url)) return {};

  // The longer a scan has run, the less often it is worth looking. One that runs for hours is not waited out.
  const scan = await db.scan.findFirst({ where: { tenantId, endedAt: null }, orderBy: { createdAt: 'asc' } });
  const scanAge = scan ? Date.now() - scan.createdAt.getTime() : Infinity;
  if (scanAge < MAX_WAIT_FOR_SCAN) return { putOffBy: PUT_OFF_WHILE_SCANNING + scanAge / 4 };

  // A picture that a tenant's own agent took stands for no other asset's.
  const owner = site.asset.isInside ? `${site.asset.id} ` : '';
  const digest = createHash('sha256').update(`${owner}${page.status} ${page.body}`).digest('hex');
  const twin = await db.screenshot.findFirst({ where: { tenantId, digest, takenAt: { gt: ago(REDRAW_AFTER) } } });
  return {
    sitting: {
      digest,
      twin: twin
        ? { image: Buffer.from(twin.image).toString('base64'), takenAt: twin.takenAt.toISOString() }
        : undefined,
      addresses: twin ? {} : await addressesFor(db, site, page.body),
      mayLoadThirdParties: settings.SCREENSHOT_THIRD_PARTIES,
    },
  };
}
