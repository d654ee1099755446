/** Fields that hold one of our own fixed words. A schema tells the same of a reply, but a report or a row has none. */
const STATES =
  /^(?:table|format|productVersion|grade|level|role|channel|group|standing|outcome|access|ceiling|rating|confidence|change|subject|worst|cause)$|(?:type|kind|state|status|mode)$/i;

const IDS =
  /^(?:id|searchAfter|cursor|action|probe|relation|relationTypes|methods?|discoveryMethods?|protocol)$|(?:Id|ID|_id)s?$/;

/** They name assets, and are shown with the hidden names taken out. */
const PLACES = new Set([
  'value',
  'assetValue',
  'asset_value',
  'asset',
  'assets',
  'root',
  'roots',
  'host',
  'sourceAddresses',
  'zone',
  'origins',
  'unicode',
  'target',
  'targets',
  'hostnames',
  'location',
  'place',
  'url',
  'jiraIssueUrl',
  'addresses',
  'ticketKey',
  'srcIp',
  'dstIp',
]);

/** Written by us or by a feed. */
const OUR_WORDS = new Set([
  'name',
  'summary',
  'description',
  'solution',
  'references',
  'effect',
  'reason',
  'reasons',
  'closedReason',
  'problem',
  'message',
  'text',
  'detail',
  'heading',
  'label',
  'passages',
  'list',
  'vulnerability',
  'added',
  'due',
  'threatTypes',
  'sources',
  'off',
  'failed',
  'deleted',
  'understoodAs',
]);

/** Products and versions are what the issues are about. */
const SOFTWARE = new Set(['product', 'vendor', 'version', 'cpe', 'service', 'from', 'to']);

/** Typed by the customer, or given to them to prove a root. */
const THEIR_WORDS = new Set([
  'customer',
  'query',
  'filters',
  'tag',
  'source',
  'token',
  'waitsFor',
  'comment',
  'internalComment',
  'note',
  'email',
  'tags',
  'groups',
  'recipients',
  'sentTo',
  'releasedBy',
  'period',
  'locations',
  'dnsRecord',
  'content',
  'approvedBy',
  'authorisedBy',
  'contractReference',
  'externalId',
  'endDate',
  'nameExact',
  'nameIncludes',
  'nameStartsWith',
]);

/** The parts whose titles are ours. Any other title may be a page's. */
const TITLED_BY_US = new Set(['coverage', 'fixFirst', 'scans', 'actions', 'digest']);

/** They record what a host said, under names of its choosing. */
const QUOTATIONS = new Set(['metadata', 'requests', 'evidence']);

/**
 * Whether a text field is shown once a trial has ended. What is not listed here is hidden, a new field too, since a
 * page's title, a banner or a certificate can name its host in any words.
 */
export function isShown(path: string[]): boolean {
  const field = path.at(-1) ?? '';
  if (path.some((part) => QUOTATIONS.has(part))) return path.at(-2) === 'port' && SOFTWARE.has(field);
  if (field === 'title') return path.some((part) => TITLED_BY_US.has(part));
  return (
    STATES.test(field) || IDS.test(field) || [PLACES, OUR_WORDS, SOFTWARE, THEIR_WORDS].some((set) => set.has(field))
  );
}
