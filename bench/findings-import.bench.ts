// Uploads a generated Nessus export of 200 MB to the built API, while another caller keeps listing the root assets.
import { setTimeout as sleep } from 'node:timers/promises';
import { megabytes } from '@foreshore/shared/bytes';
import type { FindingImportResult } from '@foreshore/shared/schemas/findings';
import { withLoneApi } from './support/lone-api.ts';
import { report } from './support/measure.ts';

const SIZE = megabytes(200);
const ITEMS_ON_HOST = 60;

/** Of every five results, three are informational, one is a check of Nessus's own, and one has two CVEs. */
function itemOf(host: number, index: number): string {
  const id = 10_000 + (host % 20) * ITEMS_ON_HOST + index;
  const kind = index % 5;
  const cves = kind === 4 ? `<cve>CVE-2020-${id}</cve><cve>CVE-2021-${id}</cve>` : '';
  const details = Array.from({ length: 20 }, (_, line) => `<xref>REF:${id}-${line}</xref>`).join('\n');
  return `<ReportItem port="${[22, 80, 443][index % 3]}" protocol="tcp" severity="${Math.max(0, kind - 2)}" pluginID="${id}" pluginName="Plugin ${id}">
<description>${'The remote service has a property that an attacker could use. '.repeat(15)}</description>
<solution>Upgrade the service.</solution><plugin_type>remote</plugin_type>${cves}${details}
<plugin_output>${`Host ${host} answered with a banner &amp; a version.\n`.repeat(20)}</plugin_output></ReportItem>\n`;
}

function* exportOf(): Iterable<Uint8Array> {
  yield Buffer.from('<?xml version="1.0" ?>\n<NessusClientData_v2><Report name="All">\n');
  for (let host = 1, size = 0; size < SIZE; host++) {
    const items = Array.from({ length: ITEMS_ON_HOST }, (_, index) => itemOf(host, index));
    const text = `<ReportHost name="2001:db8::${host.toString(16)}"><HostProperties/>${items.join('')}</ReportHost>\n`;
    size += text.length;
    yield Buffer.from(text);
  }
  yield Buffer.from('</Report></NessusClientData_v2>');
}

await withLoneApi(async (call, megabytesInUse) => {
  const { id } = await call<{ id: string }>(
    'POST',
    '/assets',
    JSON.stringify({ type: 'cidr', value: '2001:db8::/112' }),
  );
  await call('PUT', `/assets/${id}`, JSON.stringify({ scanMode: 'disabled' }));
  await call('POST', '/operator/roots/approve', JSON.stringify({ ids: [id], authorisedBy: 'The benchmark' }));

  for (let count = 0; count < 50; count++) await call('GET', '/assets?isRoot=true');
  report('memory of the API before the upload', megabytesInUse(), 'MB');

  const waits: number[] = [];
  const done = new AbortController();
  async function keepAsking(): Promise<void> {
    while (!done.signal.aborted) {
      const asked = performance.now();
      await call('GET', '/assets?isRoot=true');
      waits.push(performance.now() - asked);
      await sleep(250);
    }
  }

  const began = performance.now();
  const upload = call<FindingImportResult>('POST', '/findings/import', ReadableStream.from(exportOf()));
  const [{ counts }] = await Promise.all([upload.finally(() => done.abort()), keepAsking()]);
  report(`loading 200 MB, ${counts.new.toLocaleString('en')} new issues`, (performance.now() - began) / 1000, 's');
  const sorted = waits.toSorted((one, other) => one - other);
  report('another request meanwhile, median', sorted[sorted.length >> 1] ?? 0, 'ms');
  report('another request meanwhile, longest', sorted.at(-1) ?? 0, 'ms');
});
