import type { TenantDb } from '@foreshore/db';
import { groupBy, unique } from '@foreshore/shared/collections';
import type { FixAction } from '@foreshore/shared/schemas/fix-first';
import type { CheckGroup, IssueFilter } from '@foreshore/shared/schemas/issues';
import { type Rating, ratingOf } from '@foreshore/shared/severity';
import { listFixActions } from '../../triage/fix-first/index.ts';
import { sumOf } from '../../triage/statistics/index.ts';

const MAIN_RISKS = 3;
const ACTIONS_READ = 40;

/** A kind of risk in the words of someone who runs a business: what is wrong, what could follow, and what ends it. */
interface Theme {
  heading: string;
  effect: string;
  solution: string;
}

export interface BusinessRisk extends Theme {
  rating: Rating;
  issuesCount: number;
  overdueCount: number;
  /** Names where there are any, and otherwise addresses. */
  hostnames: string[];
}

const EXPLOITED: Theme = {
  heading: 'Software with flaws that attackers have used elsewhere',
  effect:
    'Working attacks on these flaws exist, and are often tried on everyone at once. One that succeeds can lead to stolen data or ransomware.',
  solution: "Install the makers' updates, or take the systems offline until that is done.",
};

const BY_GROUP: Record<CheckGroup, Theme> = {
  'vulnerable-software': {
    heading: 'Software that is out of date',
    effect: 'Its flaws are published, so an attacker need not find them. They could expose data or stop a service.',
    solution: 'Update it, and replace what its maker no longer supports.',
  },
  'web-app': {
    heading: 'Websites that can be turned against their users',
    effect: "A customer's or an employee's session could be taken over, or misused to deceive them.",
    solution: "Have the sites' developers correct them.",
  },
  'attack-surface': {
    heading: 'Internal services that anyone can reach',
    effect: 'One guessed or stolen password, or one new flaw, would be enough to get in.',
    solution: 'Put them behind a firewall or a VPN, or turn them off.',
  },
  'information-leakage': {
    heading: 'Internal information that anyone can read',
    effect: 'It may be confidential in itself, and it shows an attacker where to aim.',
    solution: 'Remove it from the public sites.',
  },
  encryption: {
    heading: 'Connections that are poorly protected',
    effect: 'What people send could be read or changed on its way, and browsers may warn customers off.',
    solution: 'Renew the certificates and bring the encryption settings up to date.',
  },
  misconfiguration: {
    heading: 'Systems with unsafe settings',
    effect: 'They give outsiders more access or information than was meant.',
    solution: 'Correct the settings.',
  },
};

/** Checks whose consequence is more particular than their group's, by their ids. */
const BY_CHECK: [RegExp, Theme][] = [
  [
    /-no-auth$|^public-(bucket-(listing|writable)|azure)|-guest-access$|-anonymous-(login|search)$|^unfinished-installer$/,
    {
      heading: 'Systems or data that need no password',
      effect:
        'Anyone who finds them can use them. That could mean lost data, and a duty to tell customers and regulators.',
      solution: 'Require a login, and close them to the internet.',
    },
  ],
  [
    /^leaked-|-(credentials|private-key|token|env-file|htpasswd|config|settings|state)$|-(config|settings)-backup$/,
    {
      heading: 'Passwords or keys that anyone can download',
      effect: 'Whoever has copied them can log in as the company, even after the files are removed.',
      solution: 'Remove the files, and change every password and key in them.',
    },
  ],
  [
    /-takeover$|^dangling-|^unclaimed-|^domain-(expir|transfer)/,
    {
      heading: 'Company names that a stranger could take over',
      effect: "Someone else could publish pages or handle mail under the company's name, and be trusted for it.",
      solution: 'Remove the names that are no longer used, and renew those that are.',
    },
  ],
  [
    /^(spf|dmarc|dkim)-/,
    {
      heading: "Mail that can be forged in the company's name",
      effect: 'Customers and staff could get false invoices or requests that look like the real thing.',
      solution: 'Publish and enforce the rules that say who may send its mail.',
    },
  ],
];

function themeOf({ id, kevCount }: FixAction, groups: Map<string, string>): Theme {
  if (kevCount > 0) return EXPLOITED;
  const group = groups.get(id) ?? 'vulnerable-software';
  const particular = groups.has(id) && BY_CHECK.find(([ids]) => ids.test(id.replace('fix:', '')));
  return particular ? particular[1] : BY_GROUP[group as CheckGroup];
}

/** The first themes in the list of what to fix first. */
export async function mainRisks(db: TenantDb, filter: IssueFilter): Promise<BusinessRisk[]> {
  const { data: actions } = await listFixActions(db, { ...filter, page: 1, size: ACTIONS_READ });
  const checks = await db.definition.findMany({
    where: { id: { in: actions.map(({ id }) => id.replace('fix:', '')) } },
    select: { id: true, group: true },
  });
  const groups = new Map(checks.map(({ id, group }) => [`fix:${id}`, group]));
  return Array.from(
    groupBy(actions, (action) => themeOf(action, groups)),
    ([theme, ofTheme]) => ({
      ...theme,
      rating: ratingOf(Math.max(...ofTheme.map(({ severity }) => severity.score))),
      issuesCount: sumOf(ofTheme, ({ issuesCount }) => issuesCount),
      overdueCount: sumOf(ofTheme, ({ overdueCount }) => overdueCount),
      hostnames: unique(ofTheme.flatMap(({ assets }) => assets.map(({ value, hostnames }) => hostnames[0] ?? value))),
    }),
  ).slice(0, MAIN_RISKS);
}
