import type { Runtime } from '@foreshore/runtime';
import { crawl, homePage, type ProbeContext, type Source, targetsOf } from '@foreshore/scanner';
import type { DiscoveryMethod } from '@foreshore/shared/graph';
import type { Site } from '@foreshore/shared/scanning/subject';
import { otherDomains, POINTER_EVIDENCE, registrantEvidence, suggest } from '@foreshore/shared/scanning/suggest';
import { minutes } from '@foreshore/shared/time';
import { isInternal } from '@foreshore/shared/values/internal';
import { isSameOrganization } from '@foreshore/shared/values/organizations';
import type { ServerProbe } from '../server-probe.ts';
import { ownerOf } from './contacts.ts';
import { openRegistries, verifiedOrganizations } from './registries.ts';

const MAX_DOMAINS = 25;
const MAX_REGISTRY_LOOKUPS = 10;
const POINTERS = { reversens: 'NS', reversemx: 'MX', reversecname: 'CNAME' } as const;

interface Evidence {
  domain: string;
  method: DiscoveryMethod;
  text: string;
}

type Context = ProbeContext<string[], unknown>;

async function inDns(domain: string, { network, owns }: Context): Promise<Evidence[]> {
  const methods = Object.keys(POINTERS) as (keyof typeof POINTERS)[];
  const found = methods.map(async (method) => {
    const name = method === 'reversecname' ? `www.${domain}` : domain;
    const host = (await targetsOf(network.dns, name, POINTERS[method]).catch((): string[] => [])).find(owns);
    return host ? [{ domain, method, text: POINTER_EVIDENCE[method](host) }] : [];
  });
  return (await Promise.all(found)).flat();
}

async function inRegistries(domains: string[], context: Context, runtime: Runtime): Promise<Evidence[]> {
  const registries = await openRegistries(runtime, context);
  const owners = await registries.namesOfOwner(context.root, context.known);
  const found = (owners.length > 0 ? domains.slice(0, MAX_REGISTRY_LOOKUPS) : []).map(
    async (domain): Promise<Evidence[]> => {
      const holder = ownerOf(await registries.domain(domain).catch(() => undefined));
      const isOwners = holder && owners.some((owner) => isSameOrganization(owner, holder));
      return isOwners ? [{ domain, method: 'reversewhois', text: registrantEvidence(holder) }] : [];
    },
  );
  return (await Promise.all(found)).flat();
}

/** Looks for signs of the same owner among the domains that another probe came across. They are sent nothing. */
function relatedTo<Seen>(
  probe: Source<Site, Seen>,
  namesIn: (seen: Seen) => string[],
): ServerProbe<Site, Evidence[], string[], Seen> {
  return {
    id: `${probe.id}-related`,
    title: 'Owners of the domains that it names',
    accepts: 'site',
    mode: 'passive',
    staysOnServer: true,
    when: ({ asset }) => !isInternal(asset),
    after: { probe, when: (seen) => namesIn(seen).length > 0 },
    timeout: minutes(2),
    recall: verifiedOrganizations,

    async observeOnServer(_, context, runtime) {
      const domains = otherDomains(namesIn(context.earlier), context).slice(0, MAX_DOMAINS);
      if (domains.length === 0) return [];
      return (
        await Promise.all([...domains.map((domain) => inDns(domain, context)), inRegistries(domains, context, runtime)])
      ).flat();
    },
    interpret: (evidence) => evidence.map(({ domain, method, text }) => suggest(domain, method, text)),
  };
}

export const relatedDomains = [
  relatedTo(crawl, ({ others }) => Object.keys(others)),
  relatedTo(homePage, ({ page, leadsTo }) =>
    leadsTo && new URL(leadsTo).hostname !== new URL(page.url).hostname ? [leadsTo] : [],
  ),
];
