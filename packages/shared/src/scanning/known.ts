import { z } from 'zod';
import { EXCLUSION_KINDS } from '../exclusions.ts';

/** The detail on the link to a port that answered over UDP and not over TCP. */
export const UDP_ONLY = 'UDP only';

const ports = z.array(z.int());

/** The schedule keeps probes off excluded assets. These are for the hosts that a probe asks about before they are assets. */
const exclusions = z.array(z.object({ kind: z.enum(EXCLUSION_KINDS), value: z.string() }));

const sparing = z.object({
  exclusions,
  /** The names and addresses that may not be sent anything. */
  spared: z.array(z.string()),
});
export type Spared = z.output<typeof sparing>;

const port = z.object({
  /** One of the customer's names for the address, for servers that demand one. */
  name: z.string().optional(),
  isUdpOnly: z.boolean(),
  wasTls: z.boolean(),
  /** For a port that is only a second way in to a service: the service's main port, if that is open and may be scanned. */
  mainPort: z.int().optional(),
});

/** An issue of a site's that is not closed. It is looked at again even if what first led to it has gone. */
const standingIssue = z.object({
  checkId: z.string(),
  /** Where it was seen. */
  paths: z.array(z.string()),
  /** It is not the site's: the service on the site's port is open without a login. */
  isOfPort: z.boolean().optional(),
});
export type StandingIssue = z.output<typeof standingIssue>;

const templateRef = z.object({ checkId: z.string(), revision: z.int() });
export type TemplateRef = z.output<typeof templateRef>;

/** How far a site has come. A round goes through the templates from the latest revision down. */
const templateProgress = z.object({
  /** The latest revision that it has had. */
  latest: z.int(),
  /** The revisions below this are still to come. Absent when the round is over. */
  below: z.int().optional(),
});
export type TemplateProgress = z.output<typeof templateProgress>;

const sitting = z.object({
  /** Tells the page from others, so that one which is served under many names is drawn once. */
  digest: z.string(),
  /** A recent picture of the same page, as a JPEG in base64. */
  twin: z.object({ image: z.base64(), takenAt: z.iso.datetime() }).optional(),
  /** By name: where those of the customer's sites are that the page may load files from. */
  addresses: z.record(z.string(), z.string()),
  mayLoadThirdParties: z.boolean(),
});
export type Sitting = z.output<typeof sitting>;

/** By probe: what its job carries of what the server knows. A probe that is not listed is told nothing. */
export const KNOWN = {
  'word-list': z.object({ exclusions }),
  'zone-word-list': z.object({ exclusions }),
  'popular-word-list': z.object({ exclusions }),
  permutations: z.object({ exclusions, mostGuesses: z.int() }),
  'zone-transfer': sparing.extend({ hasIssue: z.boolean() }),
  origin: sparing.extend({ isOrigin: z.boolean(), hasIssue: z.boolean() }),
  /** Told only when a lookup has failed and is tried again. Until then no name server is asked directly. */
  'dns-records': sparing.optional(),
  /** In a range that is too large to go through, the addresses that names have led to. */
  'range-addresses': z.array(z.string()),
  /** The ports that the address is taken to listen on, and those among them that answered over UDP alone. */
  'common-ports': z.object({ ports, udpOnly: ports }),
  'all-ports': ports,
  'rolling-sweep': z.object({ ports, slice: z.string() }),
  service: port,
  'tls-connection': port,
  'shared-tls-connection': port.pick({ name: true }),
  'udp-service': z.object({ hasAnswered: z.boolean() }),
  'site-paths': z.array(standingIssue),
  'site-behaviour': z.array(standingIssue),
  'community-templates': z.object({
    templates: z.array(templateRef),
    /** The checks with an issue on the site. They are part of every run, so that a repair or a retest need not wait. */
    standing: z.array(z.string()),
    progress: templateProgress,
  }),
  /** The picture to take, if the site is the one that its asset shows. Or how long to wait first. */
  screenshot: z.object({ sitting: sitting.optional(), putOffBy: z.number().optional() }),
};

export type KnownFor<Probe extends keyof typeof KNOWN> = z.output<(typeof KNOWN)[Probe]>;
