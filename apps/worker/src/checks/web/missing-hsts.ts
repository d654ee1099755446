import { defineCheck } from '../../engine/check.ts';
import { capture } from '../../evidence/capture.ts';
import { homePage } from '../../probes/web/home-page.ts';
import { sampleReply } from '../sample-reply.ts';

export const missingHsts = defineCheck({
  id: 'missing-hsts',
  name: 'Browsers are not told to keep to HTTPS',
  type: 'other',
  group: 'encryption',
  score: 3.1,
  cwe: 319,
  summary:
    'Without Strict-Transport-Security, someone on the same network can keep a visitor on plain HTTP and read the traffic.',
  solution: 'Send `Strict-Transport-Security: max-age=31536000` with every HTTPS reply.',
  references: ['https://www.rfc-editor.org/rfc/rfc6797'],
  reads: homePage,
  judge({ page, redirects }, { isTls, origin, asset }) {
    if (!isTls || asset.type !== 'domain') return [];
    if (page.status >= 500) return { couldNotCheck: `The site answered with status ${page.status}` };
    const isSet = [page, ...redirects].some(({ headers }) =>
      /max-age="?0*[1-9]/i.test(headers['strict-transport-security'] ?? ''),
    );
    return isSet
      ? []
      : [
          {
            location: origin,
            evidence: `${page.url} sends no Strict-Transport-Security header.`,
            requests: [capture(page)],
          },
        ];
  },
  samples: {
    hit: [{ seen: { page: sampleReply(), redirects: [] } }],
    miss: [
      { seen: { page: sampleReply({ headers: { 'strict-transport-security': 'max-age=31536000' } }), redirects: [] } },
    ],
  },
});
