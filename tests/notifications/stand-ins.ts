import { text as readText } from 'node:stream/consumers';

/** Serves `handle({ method, path, query, headers, text })`, which returns `[status, body, headers]`, or nothing to hang. */
export function serve(lab, name, handle) {
  async function page(request, response) {
    const { pathname: path, searchParams: query } = new URL(request.url, 'https://host');
    const reply = await handle({
      method: request.method,
      path,
      query,
      headers: request.headers,
      text: await readText(request),
    });
    if (reply === 'cut') return response.destroy();
    const [status, body = '', headers = {}] = reply;
    return response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  }
  lab.host(name).https({ pages: { '*': page } });
}

/** Records what it takes. `replies` are given first, in place of success. */
export function receiver(lab, name, check = () => undefined, success = [202]) {
  const inbox = { url: `https://${name}/hook/secret-path`, received: [], replies: [] };
  serve(lab, name, ({ text, headers }) => {
    const refusal = inbox.replies.shift() ?? check(JSON.parse(text), text);
    if (!refusal) inbox.received.push({ body: JSON.parse(text), text, headers });
    return refusal ?? success;
  });
  return inbox;
}

export const teams = (lab) =>
  receiver(lab, 'flows.example', ({ attachments }, text) =>
    attachments?.[0].content && text.length < 20_000 ? undefined : [400],
  );

export const SLACK_APP = { SLACK_CLIENT_ID: 'client', SLACK_CLIENT_SECRET: 'shh' };

export function slack(lab) {
  const fits = ({ blocks }) =>
    blocks.length <= 50 && blocks[0].text.text.length <= 150 && blocks.at(-1).elements.length <= 10;
  const inbox = receiver(lab, 'hooks.slack.com', (message) => (fits(message) ? undefined : [400, 'invalid_payload']), [
    200,
    'ok',
  ]);
  const revoked = [];
  serve(lab, 'slack.com', ({ path, text }) => {
    const form = Object.fromEntries(new URLSearchParams(text));
    if (path === '/api/auth.revoke') return revoked.push(form.token) && [200, { ok: true }];
    if (form.code !== 'good' || form.client_secret !== 'shh') return [200, { ok: false, error: 'invalid_code' }];
    return [200, { ok: true, access_token: 'xoxb-token', incoming_webhook: { url: inbox.url, channel: '#security' } }];
  });
  return Object.assign(inbox, { revoked });
}

const TYPES = [
  { id: '1', name: 'Bug' },
  { id: '2', name: 'Sub-task', subtask: true },
];
const PROJECTS = ['SEC', ...Array.from({ length: 120 }, (_, index) => `P${index}`)].map((key) => ({
  key,
  name: `Project ${key}`,
  issueTypes: TYPES,
}));
const FIELDS = [
  { fieldId: 'summary', required: true },
  {
    fieldId: 'components',
    required: true,
    schema: { type: 'array', items: 'component' },
    allowedValues: [
      { id: '7', name: 'Web' },
      { id: '8', name: 'Mail' },
    ],
  },
  { fieldId: 'duedate', required: true, schema: { type: 'date' } },
];

function faultsOf({ summary, description, components, duedate, project }, isCloud) {
  const document = JSON.stringify(description);
  return {
    ...(project.key !== 'SEC' && { project: 'You may not create issues here' }),
    ...((summary.length > 255 || summary.includes('\n')) && { summary: 'Bad summary' }),
    ...((isCloud !== (description.type === 'doc') || document.includes('"text":""') || document.length > 32_767) && {
      description: 'Bad document',
    }),
    ...((!components?.[0].id || !duedate) && { components: 'Required' }),
  };
}

/** `kind` is `cloud`, `scoped` (Cloud, with a token that only the gateway takes) or `server`. */
export function jira(lab, kind = 'cloud') {
  const isCloud = kind !== 'server';
  const name = `${kind}.jira.example`;
  const site = {
    login: {
      url: `https://${name}/${isCloud ? '' : 'jira/'}browse/SEC-1`,
      username: 'bot@acme.example',
      apiToken: 'jira-token',
    },
    tickets: [],
    cutsReply: false,
  };
  const authorization = isCloud ? `Basic ${btoa('bot@acme.example:jira-token')}` : 'Bearer jira-token';

  function paged(key, items, query) {
    const start = Number(query.get('startAt'));
    const page = items.slice(start, start + Math.min(100, Number(query.get('maxResults'))));
    return [
      200,
      {
        [isCloud ? key : 'values']: page,
        total: items.length,
        ...(key === 'values' && { isLast: start + page.length >= items.length }),
      },
    ];
  }

  function create(fields) {
    const errors = faultsOf(fields, isCloud);
    if (Object.keys(errors).length > 0) return [400, { errorMessages: [], errors }];
    const number = site.tickets.length + 1;
    site.tickets.push({
      id: `${1000 + number}`,
      key: `SEC-${number}`,
      comments: [],
      fields: { ...fields, status: { statusCategory: { key: 'new' } } },
    });
    return site.cutsReply ? 'cut' : [201, site.tickets.at(-1)];
  }

  function answer(route, query, body) {
    const commented = site.tickets.find(({ id, key }) =>
      [id, key].includes(/^\/issue\/(.+)\/comment$/.exec(route)?.[1]),
    );
    if (commented) return commented.comments.push(JSON.stringify(body.body)) && [201, {}];
    if (route === '/myself') return [200, isCloud ? { accountId: 'abc' } : { name: 'bot' }];
    if (route === (isCloud ? '/project/search' : '/project'))
      return isCloud ? paged('values', PROJECTS, query) : [200, PROJECTS];
    if (route.endsWith('/issuetypes')) return paged('issueTypes', TYPES, query);
    if (route.endsWith('/issuetypes/1')) return paged('fields', FIELDS, query);
    if (route === '/issue') return create(body.fields);
    if (!(isCloud ? ['/issue/bulkfetch', '/search/jql'] : ['/search']).includes(route)) return [404];
    const word = /~ "(\w+)"/.exec(body.jql)?.[1];
    const matches = ({ id, fields }) =>
      word ? JSON.stringify(fields.description).includes(word) : String(body.issueIdsOrKeys ?? body.jql).includes(id);
    return [200, { issues: site.tickets.filter(matches) }];
  }

  const under = (base) => (request) => {
    const { path, query, headers, text } = request;
    if (path === '/_edge/tenant_info') return isCloud ? [200, { cloudId: 'cloud-1' }] : [404];
    if (!base || headers.authorization !== authorization) return [401];
    return path.startsWith(base) ? answer(path.slice(base.length), query, text && JSON.parse(text)) : [404];
  };
  serve(lab, name, under({ cloud: '/rest/api/3', server: '/jira/rest/api/2' }[kind]));
  if (isCloud) serve(lab, 'api.atlassian.com', under('/ex/jira/cloud-1/rest/api/3'));
  return site;
}
