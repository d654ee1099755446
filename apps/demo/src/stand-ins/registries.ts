import { type Lab, serveServices } from '@foreshore/lab';
import { days, fromNow } from '@foreshore/shared/time';
import { addressAt, boundsOf } from '@foreshore/shared/values/address-numbers';
import { isInRange } from '@foreshore/shared/values/addresses';
import { LOOKALIKES } from '../world/lookalikes.ts';
import { SPARE_DOMAIN } from '../world/others.ts';
import { type Block, BLOCKS, BRIGHTWELL, type City, HALCYON, LONDON, ROTTERDAM } from '../world/places.ts';

interface Holder {
  name: string;
  domain: string;
  city: City;
}

const halcyon = { name: HALCYON, domain: 'halcyon.example', city: ROTTERDAM };
const holding = (domain: string, name: string): [string, Holder] => [domain, { name, domain, city: LONDON }];

const HOLDERS = new Map<string, Holder>([
  ...['halcyon.example', 'tern-cargo.example', 'halcyon-cold.example', 'halcyon-rail.example', SPARE_DOMAIN].map(
    (domain): [string, Holder] => [domain, halcyon],
  ),
  holding('brightwell.example', BRIGHTWELL),
  holding('portside-agents.example', 'Portside Agents Ltd'),
  holding('nimbus.example', 'Nimbus Hosting'),
  holding('postbox.example', 'Postbox Mail'),
  holding('hirewell.example', 'Hirewell'),
  ...Object.keys(LOOKALIKES).map((domain) => holding(domain, 'Privacy Service')),
]);

/** Only its registrar knows the holder, and the registrar's server is down. */
const THINLY_REGISTERED = 'tern-cargo.example';

const event = (eventAction: string, inDays: number): object => ({ eventAction, eventDate: fromNow(days(inDays)) });

/** The telephone numbers are from the range that is kept for fiction. */
function contact(role: string, mailbox: string, { name, domain, city }: Holder, person?: string): object {
  const address = ['', '', '1 Example Quay', city.name, city.region, city.postalCode, city.countryName];
  const card = [
    ['kind', {}, 'text', person ? 'individual' : 'group'],
    ['fn', {}, 'text', person ?? name],
    ['org', {}, 'text', name],
    ['adr', { cc: city.country }, 'text', address],
    ['tel', { type: 'voice' }, 'uri', 'tel:+44.2079460100'],
    ['tel', { type: 'fax' }, 'uri', 'tel:+44.2079460101'],
    ['email', {}, 'text', `${mailbox}@${domain}`],
  ];
  return { handle: `${mailbox}-${domain.split('.')[0]}`.toUpperCase(), roles: [role], vcardArray: ['vcard', card] };
}

const domainOf = (lab: Lab, ldhName: string, holder: Holder): object => ({
  objectClassName: 'domain',
  ldhName,
  port43: 'whois.registry.example',
  links: [{ rel: 'related', type: 'application/rdap+json', href: `https://rdap.registrar.example/domain/${ldhName}` }],
  status: ['client transfer prohibited'],
  events: [
    event('registration', -(LOOKALIKES[ldhName]?.age ?? 4100)),
    event('last changed', -140),
    event('expiration', ldhName === 'tern-cargo.example' ? 19 : 590),
  ],
  nameservers: lab.dns
    .resolve(ldhName, 'NS')
    .answers.flatMap((answer) => (answer.type === 'NS' ? [{ ldhName: answer.data }] : [])),
  entities: [
    {
      ...contact('registrar', 'help', { name: 'Practice Registrar', domain: 'registrar.example', city: LONDON }),
      publicIds: [{ type: 'IANA Registrar ID', identifier: '9999' }],
    },
    ...(ldhName === THINLY_REGISTERED ? [] : [contact('registrant', 'domains', holder)]),
    contact('administrative', 'domains', holder, 'Anna Example'),
    contact('technical', 'noc', holder, 'Tom Example'),
    contact('billing', 'accounts', holder),
  ],
});

export function endsOf(range: string): { startAddress?: string; endAddress?: string } {
  const [startAddress, endAddress] = boundsOf(range).map(addressAt);
  return { startAddress, endAddress };
}

const labelOf = ({ carrier }: Block): string => carrier.domain.replace('.example', '').toUpperCase();

function networkOf(block: Block): object {
  const { range, city, carrier } = block;
  const holder = { ...carrier, city };
  return {
    objectClassName: 'ip network',
    ...endsOf(range),
    handle: `NET-${range.replaceAll(/\W+/g, '-')}`,
    parentHandle: 'NET-DOCUMENTATION',
    name: `${labelOf(block)}-${city.country}`,
    country: city.country,
    port43: 'whois.ripe.net',
    events: [event('last changed', -260)],
    entities: [
      contact('registrant', 'org', holder),
      { ...contact('registrant', 'noc', holder), handle: `${labelOf(block)}-MNT` },
      ...['abuse', 'administrative', 'technical'].map((role) =>
        contact(role, role, holder, carrier.name === HALCYON ? 'Tom Example' : undefined),
      ),
    ],
  };
}

const blockOf = (address: string): Block | undefined => BLOCKS.find(({ range }) => isInRange(address, range));

/** IANA's list of RDAP servers, one registry for `.example` and all addresses, and port 43 for the maintainers. */
export function serveRegistries(lab: Lab): void {
  const covered: Record<string, string> = { dns: 'example', ipv4: '0.0.0.0/0', ipv6: '2000::/3' };
  serveServices(lab, {
    'data.iana.org': ({ path }) => ({
      json: {
        services: [[[covered[path.replace(/^\/rdap\/(\w+)\.json$/, '$1')]], ['https://rdap.registry.example/']]],
      },
    }),
    'rdap.registry.example'({ path }) {
      const [, kind, value = ''] = path.split('/');
      const holder = HOLDERS.get(value);
      const block = kind === 'ip' ? blockOf(value) : undefined;
      return block ? { json: networkOf(block) } : holder && { json: domainOf(lab, value, holder) };
    },
  });
  lab.host('whois.ripe.net').tcp(43, (socket) =>
    socket.once('data', (query) => {
      const block = blockOf(query.toString().trim().replace('-r ', ''));
      if (!block) return void socket.end('% No entries found\n');
      const maintainers = ['by', 'lower', 'domains', 'routes'].map((kind) => `mnt-${kind}: ${labelOf(block)}-MNT\n`);
      socket.end(`inetnum: ${block.range}\n${maintainers.join('')}`);
    }),
  );
}
