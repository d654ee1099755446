/** Small files in each scanner's format. `day` is the day of January 2026 on which the scan ran. */

const epochOf = (day) => Date.UTC(2026, 0, day) / 1000;
const attributes = (given) =>
  Object.entries(given)
    .map(([name, value]) => ` ${name}="${String(value)}"`)
    .join('');

export const plugin = (pluginID, { port = 443, severity = 3, cves = [], output = 'Seen.', type = 'remote' } = {}) => `
  <ReportItem${attributes({ port, protocol: 'tcp', severity, pluginID, pluginName: `Plugin ${pluginID}` })}>
    ${cves.map((cve) => `<cve>${String(cve)}</cve>`).join('')}<cvss3_base_score>8.1</cvss3_base_score><plugin_type>${type}</plugin_type>
    <description>About ${pluginID}.</description><solution>Mend it.</solution><plugin_output>${output}</plugin_output>
  </ReportItem>`;

export function nessus(day, hosts, { preferences = {}, tags = {} } = {}) {
  const settings = Object.entries({ port_range: 'default', ...preferences }).map(
    ([name, value]) => `<preference><name>${name}</name><value>${value}</value></preference>`,
  );
  const properties = Object.entries({ HOST_END_TIMESTAMP: epochOf(day), ...tags }).map(
    ([name, value]) => `<tag name="${name}">${value}</tag>`,
  );
  const reports = Object.keys(hosts).map(
    (name) =>
      `<ReportHost name="${name}"><HostProperties>${properties.join('')}</HostProperties>${hosts[name].join('')}</ReportHost>`,
  );
  return `<?xml version="1.0" ?>
<NessusClientData_v2><Policy><Preferences><ServerPreferences>${settings.join('')}</ServerPreferences></Preferences></Policy>
<Report name="Weekly">${reports.join('\n')}</Report></NessusClientData_v2>`;
}

export const match = (day, template, url, more = {}) =>
  `${JSON.stringify({
    'template-id': template,
    info: { name: `Template ${template}`, severity: 'high' },
    type: 'http',
    host: new URL(url).origin,
    'matched-at': url,
    timestamp: new Date(epochOf(day) * 1000).toISOString(),
    ...more,
  })}\n`;

export const WEAK_GROUP = `<script id="ssl-dh-params" output="VULNERABLE: Weak group&#xa;Risk factor: Medium"><table key="NMAP-1">
  <elem key="title">Weak group</elem><elem key="state">VULNERABLE</elem></table></script>`;

export const port = (portid, state, script = '') =>
  `<port protocol="tcp" portid="${portid}"><state state="${state}"/><service name="https" product="webd" version="1.0"/>${script}</port>`;

export const nmap = (
  day,
  hosts,
  { args = '--script vuln', services = '1-9000' } = {},
) => `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE nmaprun>
<nmaprun scanner="nmap" args="nmap ${args}" start="${epochOf(day)}"><scaninfo protocol="tcp" services="${services}"/>
${Object.keys(hosts)
  .map(
    (addr) =>
      `<host><status state="up"/><address addr="${addr}" addrtype="ipv4"/><ports><extraports state="closed"/>${hosts[addr].join('')}</ports></host>`,
  )
  .join('\n')}
</nmaprun>`;

/** It has no date, and its rules come after its results. */
export const sarif = (...uris) =>
  JSON.stringify({
    runs: [
      {
        results: uris.map((uri) => ({
          ruleId: 'xss',
          level: 'error',
          message: { text: 'The name comes back as it was sent.' },
          locations: [{ physicalLocation: { artifactLocation: { uri } } }],
        })),
        tool: {
          driver: {
            name: 'WebTool',
            rules: [{ id: 'xss', name: 'Script injection', properties: { tags: ['external/cwe/cwe-79'] } }],
          },
        },
      },
    ],
    version: '2.1.0',
  });
