import { z } from 'zod';
import { assetRef } from './assets.ts';
import { brand } from './branding.ts';
import { anyOf, byId, id, paging, searchText, timestamp } from './common.ts';
import { outcome } from './outcome.ts';
import { tenantRef } from './portfolio.ts';

export const MAX_CAMPAIGN_CVES = 50;

/** The worst first. A customer has the worst verdict of its assets. */
export const CAMPAIGN_VERDICTS = {
  affected: 'Affected',
  'version-unknown': 'Version unknown',
  'not-checked': 'Not checked',
  clear: 'Clear',
} as const;
export const campaignVerdict = z.enum(['affected', 'version-unknown', 'not-checked', 'clear']);
export type CampaignVerdict = z.output<typeof campaignVerdict>;

export const campaignState = z.enum(['draft', 'active', 'closed']);

const tenantIds = z.array(id).min(1).max(10_000).optional();

const terms = z.object({
  name: z.string().trim().min(1, 'Enter a name.').max(200),
  cves: z.array(z.string().max(2000)).max(MAX_CAMPAIGN_CVES).optional().describe('Ids, or links that hold them.'),
  product: searchText
    .nullish()
    .describe('A product with its affected versions, such as `nginx < 1.20.1`, or a service or ports.'),
  template: searchText.nullish().describe("The `id` in a template's file."),
  advice: z.string().trim().max(5000).optional().describe('What to do. It goes into each advisory and ticket.'),
});

/** Give at least one of `cves`, `product` and `template`. */
export const newCampaign = terms.extend({
  tenantIds: tenantIds.describe('For a provider: only these customers. By default all of yours, later ones too.'),
});
export type NewCampaign = z.output<typeof newCampaign>;

export const campaignChange = terms.partial().extend({ id, state: campaignState.exclude(['draft']).optional() });
export type CampaignChange = z.output<typeof campaignChange>;

export const campaignQuery = paging.extend({ state: anyOf(campaignState) });

const byVerdict = z.record(campaignVerdict, z.int());

/** Every count covers only the tenants that the caller may see. */
export const campaign = z.object({
  id,
  name: z.string(),
  state: campaignState,
  cves: z.array(z.string()),
  product: z.string().nullable(),
  template: z.string().nullable(),
  understoodAs: z.string().describe('What is looked for.'),
  advice: z.string(),
  tenant: tenantRef.nullable().describe("The tenant whose own campaign it is. Null for a provider's."),
  isFromKev: z.boolean().describe("It was drafted when CISA's catalogue gained its CVEs."),
  customers: byVerdict,
  assets: byVerdict,
  clearedAssets: z.int().describe('Those that were affected, and are now clear.'),
  everAffectedAssets: z.int(),
  checks: z.object({ total: z.int(), pending: z.int() }).describe('The probes of a "check again" that is under way.'),
  mayAct: z.boolean().describe('The caller may check again, and write to some of its customers.'),
  mayChange: z.boolean().describe('The caller may edit, start, close and remove it.'),
  createdAt: timestamp,
  closedAt: timestamp.nullable(),
});
export type CampaignView = z.input<typeof campaign>;

const judgement = z.object({
  verdict: campaignVerdict,
  evidence: z.string(),
  seenAt: timestamp.nullable().describe('When a scan saw the evidence.'),
  since: timestamp.describe('When it came to this verdict.'),
  wasAffected: z.boolean().describe('It is affected, or has been during the campaign.'),
});

export const verdictQuery = byId.extend({ ...paging.shape, verdict: anyOf(campaignVerdict), tenantID: anyOf(id) });
export type VerdictQuery = z.output<typeof verdictQuery>;

export const campaignCustomer = tenantRef.extend({
  ...judgement.shape,
  assets: byVerdict,
  told: z.object({ at: timestamp, verdict: campaignVerdict }).nullable().describe('The last mail that did not fail.'),
  ticket: z.object({ key: z.string(), url: z.string() }).nullable(),
});
export type CampaignCustomerView = z.input<typeof campaignCustomer>;

export const campaignAsset = judgement.extend({
  tenant: tenantRef,
  asset: assetRef.nullable().describe('Null for a gap that is not one asset.'),
  hostnames: z.array(z.string()),
});
export type CampaignAssetView = z.input<typeof campaignAsset>;

/** What a customer is told. All of it is plain text. */
export const advisory = z.object({
  subject: z.string(),
  sections: z.array(
    z.object({
      heading: z.string().nullable(),
      text: z.string(),
      items: z.array(z.object({ text: z.string(), detail: z.string() })),
    }),
  ),
});
export type Advisory = z.output<typeof advisory>;

export const oneCustomer = byId.extend({ tenantID: id.optional().describe('Needed if the campaign has several.') });

export const advisoryPreview = z.object({
  tenant: tenantRef,
  verdict: campaignVerdict,
  brand,
  advisory,
  hasStatement: z.boolean().describe('A clear customer gets the statement as a PDF.'),
  recipients: z.array(z.object({ email: z.string(), wasTold: z.boolean().describe('They have had this very mail.') })),
  hasContacts: z.boolean().describe("If not, the recipients are the tenant's master accounts."),
});
export type AdvisoryPreview = z.output<typeof advisoryPreview>;

export const someCustomers = byId.extend({ tenantIds: tenantIds.describe('By default all in which you may act.') });

export const mailing = someCustomers.extend({
  verdicts: z
    .array(campaignVerdict)
    .min(1)
    .max(4)
    .default(['affected', 'version-unknown'])
    .describe('Only customers with these verdicts. Those that are `clear` get a statement.'),
  isRepeat: z.boolean().default(false).describe('Also to those who have had the very same mail.'),
});
export type Mailing = z.output<typeof mailing>;

export const messageQuery = byId.extend({ ...paging.shape, tenantID: anyOf(id) });

export const campaignMessage = outcome.extend({
  id,
  tenant: tenantRef,
  kind: z.enum(['advisory', 'statement', 'ticket']),
  recipient: z.string().describe("An email address, or a ticket's key."),
  verdict: campaignVerdict,
  advisory,
  sentBy: z.string(),
  createdAt: timestamp,
});
export type CampaignMessageView = z.input<typeof campaignMessage>;
