import { RATINGS } from '@foreshore/shared/severity';
import { canonicalAddress } from '@foreshore/shared/values/addresses';
import { rangesOf } from '../coverage.ts';
import {
  cvesIn,
  type Finding,
  locate,
  portIn,
  type Scan,
  type ScannedHost,
  scoreFor,
  type TextReader,
  timeIn,
  urlsIn,
} from './scan.ts';
import { childrenOf, textOf, type XmlElement, xmlReader } from './xml.ts';

const PING_PLUGIN = '10180';
const SCAN_INFORMATION_PLUGIN = '19506';

/** Nessus takes `default`, `all`, or lists such as `T:1-1024,8080,U:53`. Which ports `default` means is not in the file. */
function portsIn(setting: string): Record<string, string> | undefined {
  if (setting === 'all') return { tcp: '1-65535', udp: '1-65535' };
  if (!/^[\dtu:,\s-]+$/.test(setting)) return undefined;
  const lists = setting.split(/(?=[tu]:)/);
  const without = (prefix: string): string =>
    lists
      .filter((list) => !list.startsWith(prefix))
      .join()
      .replaceAll(/[tu:\s]/g, '');
  return { tcp: without('u'), udp: without('t') };
}

function findingOf(item: XmlElement): Finding {
  const { pluginID = '', pluginName, severity, port, protocol = 'tcp' } = item.attributes;
  const all = (name: string): string[] => childrenOf(item, name).map(({ text }) => text);
  const scores = ['cvss3_base_score', 'cvss_base_score'].map((name) => Number(textOf(item, name)));
  const cves = cvesIn(...all('cve'));
  const needsLogin = textOf(item, 'plugin_type') === 'local';
  const isByVersion = cves.length > 0 && textOf(item, 'exploited_by_nessus') !== 'true';
  return {
    check: pluginID,
    title: pluginName ?? textOf(item, 'plugin_name'),
    description: textOf(item, 'description') || textOf(item, 'synopsis'),
    solution: textOf(item, 'solution').replace(/^n\/a$/, ''),
    references: urlsIn(...all('see_also')),
    cves,
    cwes: all('cwe')
      .map(Number)
      .filter((cwe) => Number.isInteger(cwe) && cwe > 0 && cwe < 100_000),
    score: scoreFor(RATINGS[4 - Number(severity)] ?? 'medium', ...scores),
    confidence: isByVersion ? 'version' : 'confirmed',
    evidence: textOf(item, 'plugin_output') || textOf(item, 'synopsis'),
    // A check that logs in names the port that it logged in through.
    port: needsLogin ? undefined : portIn(port),
    protocol: protocol.toLowerCase(),
    needsLogin,
  };
}

export function nessusReader(scan: Scan): TextReader {
  let target = '';
  let current: ScannedHost | undefined;

  function openHost(properties?: XmlElement): ScannedHost {
    const tag = (name: string): string =>
      properties?.children.find(({ attributes }) => attributes.name === name)?.text.trim() ?? '';
    const { host: given } = locate(target);
    const host = scan.lookAt({ ...given, address: given.address ?? canonicalAddress(tag('host-ip')) });
    // Older versions give only the scanner's local time, with no zone.
    const clock = (tag('HOST_END') || tag('HOST_START')).replace(/(?<= \d{4})$/, ' UTC');
    host.at = timeIn(tag('HOST_END_TIMESTAMP')) ?? timeIn(clock);
    host.alias = locate(tag('host-fqdn')).host.name;
    host.hasLogin = tag('Credentialed_Scan') === 'true';
    host.otherPorts = 'checked';
    return host;
  }

  function readItem(item: XmlElement): void {
    const host = (current ??= openHost());
    const finding = findingOf(item);
    if (finding.port) host.ports[`${finding.protocol}/${finding.port}`] = 'checked';
    if (finding.check === PING_PLUGIN && /\bdead\b/.test(finding.evidence)) host.isIncomplete = true;
    if (finding.check === SCAN_INFORMATION_PLUGIN && /Credentialed checks : yes/.test(finding.evidence))
      host.hasLogin = true;
    scan.add(host, finding);
  }

  function readPreference(preference: XmlElement): void {
    const [name, value] = [textOf(preference, 'name'), textOf(preference, 'value').toLowerCase()];
    if (name === 'plugin_set' && value) scan.settings.checkNumbers = rangesOf(value.match(/\d+/g)?.map(Number) ?? []);
    if (name === 'port_range')
      Object.assign(scan.settings, { portSetting: value.slice(0, 500), ports: portsIn(value) });
  }

  return xmlReader({
    opened: {
      ReportHost({ name = '' }) {
        [target, current] = [name, undefined];
      },
    },
    whole: {
      preference: readPreference,
      HostProperties(properties) {
        current = openHost(properties);
      },
      ReportItem: readItem,
    },
  });
}
