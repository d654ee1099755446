import { serve } from '../notifications/stand-ins.ts';

/** Splunk Cloud and Azure Monitor both refuse a request of more than 1 MB. */
const isTooLarge = (text) => Buffer.byteLength(text) > 1_000_000;

const HEC_KEYS = new Set(['time', 'host', 'source', 'sourcetype', 'index', 'fields', 'event']);

/** An HTTP Event Collector, after "Format events for HTTP Event Collector" and its table of status codes. */
export function splunk(lab, name = 'splunk.example') {
  const site = {
    form: { kind: 'splunk', url: `https://${name}`, token: 'b7a1c0de-0000-4000-8000-5ec2e7000001', index: 'easm' },
    needsChannel: false,
    busyFor: 0,
    requests: [],
  };
  const reply = (status, code, text) => [status, { text, code }];
  serve(lab, name, ({ method, path, headers, text }) => {
    if (method !== 'POST' || !/^\/services\/collector(\/event(\/1\.0)?)?$/.test(path)) return [404];
    if (!headers.authorization) return reply(401, 2, 'Token is required');
    if (!headers.authorization.startsWith('Splunk ')) return reply(401, 3, 'Invalid authorization');
    if (headers.authorization !== `Splunk ${site.form.token}`) return reply(403, 4, 'Invalid token');
    if (site.needsChannel && !headers['x-splunk-request-channel']) return reply(400, 10, 'Data channel is missing');
    if (isTooLarge(text)) return [413];
    if (!text) return reply(400, 5, 'No data');
    if (site.busyFor > 0 && site.busyFor--) return [...reply(503, 9, 'Server is busy'), { 'Retry-After': '1' }];
    const events = text.split('\n').map((line) => JSON.parse(line));
    for (const one of events) {
      if (Object.keys(one).some((key) => !HEC_KEYS.has(key))) return reply(400, 6, 'Invalid data format');
      if (!one.event) return reply(400, 12, 'Event field is required');
      if (one.index && one.index !== site.form.index) return reply(400, 7, 'Incorrect index');
    }
    site.requests.push(events);
    return reply(200, 0, 'Success');
  });
  return site;
}

/** Entra's token endpoint and the Logs Ingestion API, after Microsoft's overview, limits and troubleshooting pages. */
export function sentinel(lab, columns) {
  const host = 'rule-5kyl.westeurope-1.ingest.monitor.azure.com';
  const form = {
    kind: 'sentinel',
    url: `https://${host}`,
    ruleId: `dcr-${'0a'.repeat(16)}`,
    stream: 'Custom-Foreshore',
    directoryId: '11111111-1111-4111-8111-111111111111',
    clientId: '22222222-2222-4222-8222-222222222222',
    clientSecret: 'a+secret~with&signs=',
  };
  const site = { form, secret: form.clientSecret, hasRole: true, limitedFor: 0, requests: [] };
  serve(lab, 'login.microsoftonline.com', ({ path, text }) => {
    const given = Object.fromEntries(new URLSearchParams(text));
    if (path !== `/${form.directoryId}/oauth2/v2.0/token` || given.grant_type !== 'client_credentials')
      return [400, { error: 'invalid_request' }];
    if (given.client_id !== form.clientId || given.client_secret !== site.secret)
      return [401, { error: 'invalid_client', error_description: 'AADSTS7000215: Invalid client secret provided.' }];
    return [200, { token_type: 'Bearer', expires_in: 3599, access_token: `for-${given.scope}` }];
  });
  serve(lab, host, ({ path, query, headers, text }) => {
    if (headers.authorization !== 'Bearer for-https://monitor.azure.com/.default') return [401];
    if (path !== `/dataCollectionRules/${form.ruleId}/streams/${form.stream}`) return [404];
    if (query.get('api-version') !== '2023-01-01' || headers['content-type'] !== 'application/json') return [400];
    if (!site.hasRole) return [403];
    if (isTooLarge(text)) return [413, { error: { code: 'ContentLengthLimitExceeded' } }];
    if (site.limitedFor > 0 && site.limitedFor--) return [429, '', { 'Retry-After': '1' }];
    // Only what the stream declares reaches the table.
    site.requests.push(JSON.parse(text).map((row) => Object.fromEntries(columns.map((name) => [name, row[name]]))));
    return [204];
  });
  return site;
}
