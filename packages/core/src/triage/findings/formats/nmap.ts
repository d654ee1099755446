import { RATINGS } from '@foreshore/shared/severity';
import { canonicalAddress } from '@foreshore/shared/values/addresses';
import { canonicalName } from '@foreshore/shared/values/names';
import type { PortState } from '../coverage.ts';
import { cvesIn, type Finding, lines, portIn, type Scan, scoreFor, type TextReader, timeIn, urlsIn } from './scan.ts';
import { childOf, childrenOf, type XmlElement, xmlReader } from './xml.ts';

/** A filtered port may still have the service behind it, so it proves nothing. */
const PORT_STATES: Partial<Record<string, PortState>> = { open: 'checked', closed: 'closed' };

/** nmap lists its SMB scripts under the host, and runs them only if one of these ports is open. */
const SMB_PORTS = [445, 139];
const isSmbScript = (id: string): boolean => /^(smb|samba)/.test(id);

/** The text under a key of a script's table. */
function entry(table: XmlElement, key: string): string {
  const found = table.children.find(({ attributes }) => attributes.key === key);
  return found ? lines(...[found, ...found.children].map(({ text }) => text.trim())) : '';
}

/** The `vulners` script lists the CVEs of each product's version, among exploits and advisories. */
function listedByVersion(script: XmlElement, service: string): Finding[] {
  return childrenOf(script, 'table').flatMap((product) =>
    childrenOf(product, 'table')
      .filter((row) => entry(row, 'type') === 'cve')
      .map((row) => ({
        check: 'vulners',
        title: `Known vulnerability in ${service}`,
        cves: cvesIn(entry(row, 'id')),
        score: Math.min(10, Math.max(0, Number(entry(row, 'cvss')))) || scoreFor('medium'),
        confidence: 'version',
        evidence: `The vulners script lists ${entry(row, 'id')} for ${product.attributes.key ?? service}.`,
      })),
  );
}

/** Scripts that use nmap's `vulns` library give a table for each vulnerability. */
function findingsOf(script: XmlElement, service: string): Finding[] {
  const { id = '', output = '' } = script.attributes;
  if (id === 'vulners') return listedByVersion(script, service);
  const risk = /Risk factor: (\w+)/.exec(output)?.[1]?.toLowerCase();
  const rating = RATINGS.find((one) => one === risk);
  return childrenOf(script, 'table')
    .filter((table) => /^(LIKELY )?VULNERABLE/.test(entry(table, 'state')))
    .map((table) => {
      const score = Math.min(10, Number.parseFloat(entry(table, 'scores')));
      return {
        check: `${id}:${entry(table, 'title')}`,
        title: entry(table, 'title') || id,
        description: entry(table, 'description'),
        references: urlsIn(entry(table, 'refs')),
        cves: cvesIn(entry(table, 'ids')),
        score: !rating && score > 0 ? score : scoreFor(rating ?? 'medium', score),
        confidence: entry(table, 'state').startsWith('LIKELY') ? 'version' : 'confirmed',
        evidence: output.trim(),
      };
    });
}

export function nmapReader(scan: Scan): TextReader {
  const scanned: Record<string, string> = {};
  const scripts = new Set<string>();
  let startedAt: number | undefined;

  function readHost(element: XmlElement): void {
    if (childOf(element, 'status')?.attributes.state === 'down') return;
    const [address] = childrenOf(element, 'address').flatMap(
      ({ attributes }) => canonicalAddress(attributes.addr ?? '') ?? [],
    );
    // A name from a PTR record is whatever the address's owner says.
    const given = childrenOf(childOf(element, 'hostnames'), 'hostname').find(
      ({ attributes }) => attributes.type === 'user',
    );
    const name = canonicalName(given?.attributes.name ?? '');
    const host = scan.lookAt({ label: name ?? address ?? '', name, address });
    const ports = childOf(element, 'ports');
    const others = childrenOf(ports, 'extraports');
    host.at = timeIn(element.attributes.endtime) ?? startedAt;
    host.isIncomplete = element.attributes.timedout === 'true';
    host.otherPorts =
      others.length > 0 && others.every(({ attributes }) => attributes.state === 'closed') ? 'closed' : 'unknown';

    function readScripts(parent: XmlElement | undefined, service: string, at: (id: string) => Partial<Finding>): void {
      for (const script of childrenOf(parent, 'script')) {
        const { id = '', output = '' } = script.attributes;
        scripts.add(id);
        if (output.trimStart().startsWith('ERROR')) (host.failedChecks ??= []).push(id);
        for (const finding of findingsOf(script, service)) scan.add(host, { ...finding, ...at(id) });
      }
    }

    for (const listed of childrenOf(ports, 'port')) {
      const { protocol = 'tcp', portid } = listed.attributes;
      const port = portIn(portid);
      if (!port) continue;
      const state = childOf(listed, 'state')?.attributes.state ?? '';
      const { name: kind = '', product, version } = childOf(listed, 'service')?.attributes ?? {};
      const service = product ? [product, version].filter(Boolean).join(' ') : kind;
      host.ports[`${protocol}/${port}`] = PORT_STATES[state] ?? 'unknown';
      if (state === 'open' && protocol === 'tcp') (host.openPorts ??= []).push({ port, service });
      readScripts(listed, service, () => ({ port, protocol }));
    }
    const smbPort = SMB_PORTS.find((port) => host.ports[`tcp/${port}`] === 'checked');
    readScripts(childOf(element, 'hostscript'), 'the host', (id) => (isSmbScript(id) ? { port: smbPort } : {}));
  }

  const reader = xmlReader({
    opened: {
      nmaprun({ args = '', start }) {
        startedAt = timeIn(start);
        const asked = /--script[= ]("[^"]*"|\S+)/.exec(args)?.[1] ?? '';
        // A script that finds nothing prints nothing. `vulners` also needs the versions.
        for (const script of asked.split(',')) if (script !== 'vulners') scripts.add(script.replace(/\.nse$/, ''));
        scan.settings.checkSetting = [asked, ...(args.match(/(?<= )-(A|s[A-Z]*[CV][A-Z]*)\b/g) ?? [])]
          .join(' ')
          .slice(0, 500);
      },
      scaninfo({ protocol = 'tcp', services = '' }) {
        scanned[protocol] = services;
      },
    },
    whole: { host: readHost },
  });
  return {
    write: reader.write,
    end() {
      reader.end();
      Object.assign(scan.settings, { ports: scanned, checks: [...scripts] });
    },
  };
}
