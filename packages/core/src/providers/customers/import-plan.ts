import type { CustomerRecord, Transaction } from '@foreshore/db';
import { uniqueBy } from '@foreshore/shared/collections';
import type { AssetKey } from '@foreshore/shared/graph';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import {
  type CustomerImport,
  customerName,
  MAX_CONTACTS,
  type RecordChange,
} from '@foreshore/shared/schemas/customers';
import { storable, truncate } from '@foreshore/shared/text';
import { readRoot } from '@foreshore/shared/values/roots';
import { tenantsFor } from '../portfolio/reach.ts';
import { fieldsOf, isManagedBy } from './record.ts';
import { type Details, FIELDS } from './sheet-columns.ts';
import type { CustomerRow } from './sheet.ts';

/** A root, with the authority that its own row gives. */
export type PlannedRoot = Pick<Details, 'authorisedBy' | 'contractReference'> & { key: AssetKey };

/** What the sound rows say of one customer. */
export interface Plan {
  name: string;
  /** Absent for a new customer. */
  id?: string;
  stored?: CustomerRecord;
  details: Details;
  roots: PlannedRoot[];
}

interface Known {
  caller: Identity;
  tiers: { id: string; name: string }[];
  records: CustomerRecord[];
  archived: { name: string }[];
  /** By the customer's name in lower case. */
  plans: Map<string, Plan>;
}

/** A customer has one of each, so its rows must agree on them. Each row can have its own authoriser and contract. */
const SINGLE = ['tier', 'externalId', 'endDate', 'reportEvery', 'rescanDays'] as const;

const named = <Item extends { name: string }>(items: Item[], name: string): Item[] =>
  items.filter((item) => item.name.toLowerCase() === name.toLowerCase());

function customerProblem({ caller, archived }: Known, { customer, details }: CustomerRow): string | undefined {
  if (!customerName.safeParse(customer).success) return 'The row needs a customer, of at most 200 characters.';
  const [id, another] = named(caller.tenants, customer).map((tenant) => tenant.id);
  if (another) return 'Several of your customers have this name.';
  if (!id) return named(archived, customer).length > 0 ? 'This customer is archived. Restore it first.' : undefined;
  if (tenantsFor(caller, 'add', 'RootAsset', [id]).length === 0) return 'You may not add roots to this customer.';
  const mayChange = Object.keys(details).length === 0 || isManagedBy(caller, id);
  return mayChange ? undefined : "You may not change this customer's record.";
}

/** Contacts add up: an import never removes one. */
function merged({ details, stored }: Plan, added: Details): Details {
  const contacts = [...(details.contacts ?? fieldsOf(stored).contacts), ...(added.contacts ?? [])];
  const nameOf = (address: string): string | undefined =>
    contacts.findLast(({ email, name }) => email === address && name)?.name;
  const distinct = uniqueBy(contacts, ({ email }) => email).map(({ email }) => ({ email, name: nameOf(email) }));
  return { ...added, ...details, ...(added.contacts && { contacts: distinct }) };
}

function detailsProblem({ tiers, records, plans }: Known, plan: Plan, details: Details): string | undefined {
  const { tier, externalId } = details;
  if (tier && named(tiers, tier).length === 0) {
    const choices = tiers.length > 0 ? `The tiers are ${tiers.map(({ name }) => name).join(', ')}.` : 'Add it first.';
    return `There is no tier named ${tier}. ${choices}`;
  }
  const differing = SINGLE.find(
    (field) => field in details && (plan.details[field] ?? details[field]) !== details[field],
  );
  if (differing) return `${FIELDS[differing].label}: an earlier row of this customer says ${plan.details[differing]}.`;
  const isTaken =
    externalId &&
    (records.some((record) => record.externalId === externalId && record.tenantId !== plan.id) ||
      [...plans.values()].some((other) => other !== plan && other.details.externalId === externalId));
  if (isTaken) return `Another customer has the id ${externalId}.`;
  const contactCount = merged(plan, details).contacts?.length ?? 0;
  return contactCount > MAX_CONTACTS ? `A customer can have ${MAX_CONTACTS} contacts.` : undefined;
}

/** Adds a row to its customer's plan, as far as it is sound, and returns a line for each of its roots. */
function take(known: Known, row: CustomerRow): CustomerImport['rows'] {
  const { caller, tiers, records, plans } = known;
  const { customer: name } = row;
  const id = named(caller.tenants, name)[0]?.id;
  const stored = records.find(({ tenantId }) => tenantId === id);
  const plan = plans.get(name.toLowerCase()) ?? { name, id, stored, details: {}, roots: [] };
  const typed = row.details.tier ?? '';
  const [tier] = [typed, typed.normalize('NFKC').replace(/\.$/, '')].flatMap((spelling) => named(tiers, spelling));
  const details = { ...row.details, ...(tier && { tier: tier.name }) };
  const problem = customerProblem(known, row) ?? row.problem ?? detailsProblem(known, plan, details) ?? null;

  const readings = row.roots.map((text) => ({ text, ...readRoot(text) }));
  const keys = readings.flatMap((reading) => ('key' in reading ? reading.key : []));
  if (!problem && (keys.length > 0 || readings.length === 0)) {
    const { authorisedBy, contractReference } = details;
    plan.details = merged(plan, details);
    plan.roots.push(...keys.map((key) => ({ key, authorisedBy, contractReference })));
    plans.set(name.toLowerCase(), plan);
  }

  const contacts = details.contacts?.map(({ email }) => email);
  const line = { ...details, contacts, line: row.line, customer: truncate(storable(name), 300), problem };
  if (readings.length === 0) return [{ ...line, root: null }];
  return readings.map((reading) =>
    'key' in reading
      ? { ...line, root: reading.key.value }
      : { ...line, root: truncate(reading.text, 300), problem: problem ?? reading.problem },
  );
}

interface Planned {
  plans: (Plan & { change: RecordChange })[];
  lines: CustomerImport['rows'];
}

/** Checks the rows against each other and against what is stored. */
export async function planImport(system: Transaction, caller: Identity, rows: CustomerRow[]): Promise<Planned> {
  const known: Known = {
    caller,
    tiers: await system.tier.findMany({ select: { id: true, name: true }, orderBy: { name: 'asc' } }),
    records: await system.customerRecord.findMany(),
    archived: await system.tenant.findMany({
      where: { archivedAt: { not: null }, memberships: { some: { userId: caller.id } } },
    }),
    plans: new Map(),
  };
  const lines = rows.flatMap((row) => take(known, row));
  const plans = Array.from(known.plans.values(), (plan) => {
    const { tier, rescanDays: _, ...fields } = plan.details;
    return { ...plan, change: { ...fields, tierId: known.tiers.find(({ name }) => name === tier)?.id } };
  });
  return { plans, lines };
}
