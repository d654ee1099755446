import type { Campaign } from '@foreshore/db';
import { hostLabel } from '@foreshore/shared/hostnames';
import { dayName } from '@foreshore/shared/periods';
import {
  type Advisory,
  CAMPAIGN_VERDICTS,
  type CampaignAssetView,
  type CampaignVerdict,
} from '@foreshore/shared/schemas/campaigns';
import { plural } from '@foreshore/shared/text';
import type { MailBlock } from '../../delivery/mail/index.ts';
import { describeTerms, termsOf } from './terms.ts';

/** How many assets of each verdict are named. */
export const LISTED = 100;

/** How one tenant stands. Nothing else of any tenant's goes into what it is told. */
export interface Standing {
  customer: string;
  verdict: CampaignVerdict;
  evidence: string;
  /** The first few of each verdict. */
  assets: Omit<CampaignAssetView, 'tenant'>[];
  counts: Record<CampaignVerdict, number>;
}

const OUTCOMES: Record<CampaignVerdict, { subject: string; opening: string }> = {
  affected: { subject: 'action needed', opening: 'Some of your systems are affected.' },
  'version-unknown': { subject: 'please check your version', opening: 'Some of your systems may be affected.' },
  'not-checked': { subject: 'we could not check everything', opening: 'We cannot say yet whether you are affected.' },
  clear: { subject: 'not found on your systems', opening: 'We did not find it.' },
};

const EXPLANATIONS = {
  affected: 'These need to be fixed.',
  'version-unknown':
    'These run the product, and we cannot tell from outside whether they have the flaw. Please check them.',
  'not-checked': 'We could not check these, so we cannot say that they are safe.',
};

function sectionOf({ assets, counts }: Standing, verdict: keyof typeof EXPLANATIONS): Advisory['sections'] {
  const items = assets
    .filter((row) => row.verdict === verdict)
    .map(({ asset, hostnames, evidence, seenAt }) => {
      const seen = seenAt ? ` Seen on ${dayName(seenAt)}.` : '';
      return asset ? { text: hostLabel(asset, hostnames), detail: evidence + seen } : { text: evidence, detail: '' };
    });
  const cut =
    counts[verdict] > items.length
      ? ` The first ${items.length} of ${plural(counts[verdict], 'asset')} are listed.`
      : '';
  return items.length > 0 ? [{ heading: CAMPAIGN_VERDICTS[verdict], text: EXPLANATIONS[verdict] + cut, items }] : [];
}

export function advisoryOf(campaign: Campaign, standing: Standing): Advisory {
  const { customer, verdict, evidence } = standing;
  const { subject, opening } = OUTCOMES[verdict];
  const looked = `We looked for ${describeTerms(termsOf(campaign))} on the systems that ${customer} exposes. ${opening}`;
  const passage = (text: string, heading: string | null = null): Advisory['sections'] =>
    text ? [{ heading, text, items: [] }] : [];
  const body =
    verdict === 'clear'
      ? passage(`${evidence} The attached statement says what was checked, and when.`)
      : [
          ...passage(campaign.advice, 'What to do'),
          ...sectionOf(standing, 'affected'),
          ...sectionOf(standing, 'version-unknown'),
          ...sectionOf(standing, 'not-checked'),
        ];
  return { subject: `${campaign.name} at ${customer}: ${subject}`, sections: [...passage(looked), ...body] };
}

export const blocksOf = ({ sections }: Advisory): MailBlock[] =>
  sections.flatMap(({ heading, text, items }) => [
    ...(heading ? [{ heading }] : []),
    text,
    ...(items.length > 0 ? [{ items }] : []),
  ]);
