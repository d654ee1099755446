import type { KevEntry, Transaction } from '@foreshore/db';
import { productsOfCve } from '@foreshore/ledger/vulnerabilities';
import type { Runtime } from '@foreshore/runtime';
import { isProviding } from '@foreshore/shared/campaigns';
import { groupBy, unique } from '@foreshore/shared/collections';
import { MAX_CAMPAIGN_CVES } from '@foreshore/shared/schemas/campaigns';
import { truncate } from '@foreshore/shared/text';
import { consoleLink, type Mail, queueMailAfter } from '../../delivery/mail/index.ts';
import { recognisable } from '../portfolio/cve-matches.ts';
import { installations, type Search, searchOf } from '../portfolio/matches.ts';
import { recordCampaignEvent } from './access.ts';

/** What the feed stores of an entry. */
interface Listing {
  vulnerability: string;
  action: { name: string };
}

/** Whose campaign a draft is. */
interface Owner {
  /** Null for the provider. */
  tenantId: string | null;
  tenantIds: string[];
}

/** The tenants that the provider's people serve are the provider's. Each other tenant answers for itself. */
async function ownersOf(db: Transaction): Promise<Owner[]> {
  const tenants = await db.$queryRaw<{ id: string; isStaff: boolean; isServed: boolean }[]>`
    SELECT t.id, bool_or(m.is_staff) AS "isStaff", bool_or(m.is_staff OR u.is_operator) AS "isServed"
    FROM tenants t JOIN memberships m ON m.tenant_id = t.id AND m.approved JOIN users u ON u.id = m.user_id
    WHERE t.archived_at IS NULL AND t.plan_expired_at IS NULL GROUP BY t.id`;
  const served = tenants.filter(({ isServed }) => isServed);
  const customers = isProviding(served) ? served : [];
  const others = tenants.filter((tenant) => !customers.includes(tenant));
  return [
    { tenantId: null, tenantIds: customers.map(({ id }) => id) },
    ...others.map(({ id }) => ({ tenantId: id, tenantIds: [id] })),
  ];
}

/** The tenants that run a product of this entry, in any version or none. */
async function runnersOf(search: Search, { cveId }: KevEntry): Promise<string[]> {
  const { described, named } = await productsOfCve(search.db, cveId, recognisable(search));
  const names = [...described, ...named].map(({ name }) => name);
  return unique((await installations(search, names)).map(({ tenantId }) => tenantId));
}

/** A new entry, with those of an owner's tenants that run its product. */
type Addition = KevEntry & { runnerIds: string[] };

/** `entries` are of one product. Returns the mail for those who serve a tenant that runs it. */
async function draft(db: Transaction, { settings }: Runtime, owner: Owner, entries: Addition[]): Promise<Mail[]> {
  const { tenantId, tenantIds } = owner;
  const earlier = await db.campaign.findMany({
    where: { tenantId, state: { not: 'closed' }, cves: { hasSome: entries.map(({ cveId }) => cveId) } },
    include: { customers: { select: { tenantId: true } } },
  });
  const isCovered = (cveId: string, runnerId: string): boolean =>
    earlier.some(({ cves, customers }) => cves.includes(cveId) && customers.some((one) => one.tenantId === runnerId));
  const fresh = entries.filter(({ cveId, runnerIds }) => !runnerIds.every((id) => isCovered(cveId, id)));
  const [first] = fresh;
  if (!first) return [];
  const cves = fresh.map(({ cveId }) => cveId).slice(0, MAX_CAMPAIGN_CVES);
  const { vulnerability, action } = first.entry as unknown as Listing;
  const product = `${first.vendor} ${first.product}`;
  const campaign = await db.campaign.create({
    data: {
      tenantId,
      name: truncate(fresh.length > 1 ? `Exploited flaws in ${product}` : vulnerability, 200),
      state: 'draft',
      cves,
      advice: action.name,
      takesNewCustomers: !tenantId,
      customers: { createMany: { data: tenantIds.map((id) => ({ tenantId: id })) } },
    },
  });
  await recordCampaignEvent(db, null, campaign, 'campaign-drafted', { cves });

  const runners = unique(fresh.flatMap(({ runnerIds }) => runnerIds));
  const member = { tenantId: { in: runners }, approved: true, isInvited: false, role: { not: 'viewer' } } as const;
  const people = await db.user.findMany({
    where: tenantId
      ? { memberships: { some: { ...member, role: 'admin' } } }
      : {
          OR: [
            { isOperator: true, memberships: { some: member } },
            { memberships: { some: { ...member, isStaff: true } } },
          ],
        },
  });
  const url = consoleLink(settings, `/campaigns/${campaign.id}`, tenantId ? { tenant: tenantId } : {});
  const blocks = [
    `CISA has added ${cves.join(', ')} in ${product} to its catalogue of exploited vulnerabilities, and the last scans saw that product.`,
    'A draft campaign shows where. Nothing is sent to anyone else until you start it.',
    { button: 'Open the draft', url },
  ];
  const mail = { subject: `Now exploited: ${product}`, blocks, tenantId: tenantId ?? undefined };
  return people.filter(({ isDemo }) => !isDemo).map(({ email }) => ({ ...mail, to: email }));
}

/** Drafts a campaign for each product that KEV has gained an entry for, wherever someone runs it. Each entry counts once. */
export const draftFromKev = (runtime: Runtime): Promise<void> =>
  queueMailAfter(runtime, async (db) => {
    const added = await db.kevEntry.updateManyAndReturn({ where: { isNew: true }, data: { isNew: false } });
    if (added.length === 0) return [];
    const owners = await ownersOf(db);
    const search = await searchOf(
      db,
      owners.flatMap(({ tenantIds }) => tenantIds),
    );
    const runners = new Map<KevEntry, string[]>();
    for (const entry of added) runners.set(entry, await runnersOf(search, entry));

    const mails: Mail[] = [];
    for (const owner of owners) {
      const own = [...runners]
        .map(([entry, ids]) => ({ ...entry, runnerIds: ids.filter((id) => owner.tenantIds.includes(id)) }))
        .filter(({ runnerIds }) => runnerIds.length > 0);
      for (const entries of groupBy(own, ({ vendor, product }) => `${vendor} ${product}`).values())
        mails.push(...(await draft(db, runtime, owner, entries)));
    }
    return mails;
  });
