import type { Location } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import { buildTables, popularLabels, recog, retireJs } from '@foreshore/feeds';
import { DEFAULT_TIMING } from '@foreshore/ledger/schedule';
import { pack } from '@foreshore/network';
import { digestOf, type Runtime, userAgentOf } from '@foreshore/runtime';
import type { AgentTerms } from '@foreshore/shared/scanning/agent';
import { seconds } from '@foreshore/shared/time';
import { isInRange } from '@foreshore/shared/values/addresses';
import { PRIVATE_RANGES } from '@foreshore/shared/values/internal';

/** These mean other hosts at an agent than at the server, so `ALLOWED_NETWORKS` does not open them there. */
const LOCAL_RANGES = [...PRIVATE_RANGES, '127.0.0.0/8', '0.0.0.0/8', '::/127'];

const DOCUMENTS = new Map<string, { read(runtime: Runtime): Promise<object | undefined> }>([
  ['recog', recog],
  ['retire', retireJs],
  ['popularLabels', popularLabels],
  ...Object.entries(buildTables).map(([table, feed]) => [`builds.${table}`, feed] as const),
]);

interface Packed {
  digest: string;
  body: string;
}

/** A feed gives the same object for as long as its document has not changed. */
const packed = new WeakMap<object, Promise<Packed>>();

/** A document of the scanner's reference data, unless it has yet to be downloaded. */
export async function referenceDocument(runtime: Runtime, name: string): Promise<Packed | undefined> {
  const document = await DOCUMENTS.get(name)?.read(runtime);
  if (!document) return undefined;
  const ready =
    packed.get(document) ?? pack(JSON.stringify(document)).then((body) => ({ body, digest: digestOf(body) }));
  packed.set(document, ready);
  return ready;
}

const startOf = (range: string): string => range.replace(/\/.*/, '');
const overlaps = (one: string, other: string): boolean =>
  isInRange(startOf(one), other) || isInRange(startOf(other), one);

/** How a location's agents are to scan. */
export async function termsFor(runtime: Runtime, { id, name, tenantId }: Location): Promise<AgentTerms> {
  const { settings } = runtime;
  const db = systemDb(runtime.database);
  const tenant = tenantId ? await db.tenant.findUnique({ where: { id: tenantId } }) : null;
  // At the installation's locations each job says whether its tenant may scan these.
  const allowed = tenant && !tenant.mayScanAllowedNetworks ? [] : (settings.ALLOWED_NETWORKS ?? []);
  const blocked = await db.blockedNetwork.findMany({ select: { range: true }, orderBy: { range: 'asc' } });
  const agents = await db.agent.count({ where: { locationId: id, expiresAt: { gt: new Date() } } });

  const reference: AgentTerms['reference'] = {};
  for (const documentName of DOCUMENTS.keys()) {
    const document = await referenceDocument(runtime, documentName);
    if (document) reference[documentName] = document.digest;
  }

  const terms = {
    location: name,
    session: {
      isInside: tenantId !== null,
      openedNetworks: [
        ...(tenantId ? PRIVATE_RANGES : []),
        ...allowed.filter((range) => !LOCAL_RANGES.some((local) => overlaps(range, local))),
      ],
      userAgent: userAgentOf(settings),
      lease: seconds(settings.AGENT_LEASE),
      secondLookAfter: DEFAULT_TIMING.secondLook,
    },
    blocked: blocked.map(({ range }) => range),
    maxRate: settings.SCAN_MAX_RATE && settings.SCAN_MAX_RATE / Math.max(1, agents),
    reference,
  };
  return { ...terms, digest: digestOf(JSON.stringify(terms)) };
}
