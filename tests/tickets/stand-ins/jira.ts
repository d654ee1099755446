import { serve } from '../../notifications/stand-ins.ts';

const TYPES = [
  { id: '1', name: 'Bug', subtask: false },
  { id: '2', name: 'Sub-task', subtask: true },
];
const PROJECTS = ['SEC', ...Array.from({ length: 120 }, (_, index) => `P${index}`)].map((key) => ({
  key,
  name: `Project ${key}`,
}));

const field = (fieldId, required, schema, allowedValues?) => ({
  fieldId,
  name: fieldId,
  required,
  operations: ['set'],
  schema,
  allowedValues,
});

const FIELDS = [
  field('summary', true, { type: 'string' }),
  field('components', true, { type: 'array', items: 'component' }, [
    { id: '7', name: 'Web' },
    { id: '8', name: 'Mail' },
  ]),
  field('duedate', true, { type: 'date' }),
  // An app's fields, whose options have whatever form the app gives them.
  field('customfield_10100', true, { type: 'option2' }, [
    { id: 41, value: 'Sales' },
    { id: 42, value: 'Support' },
  ]),
  field('customfield_10101', false, { type: 'any' }, [{ name: 'No id' }]),
];

function faultsOf({ summary, description, components, duedate, project, customfield_10100: account }, isCloud) {
  const document = JSON.stringify(description);
  return {
    ...(!['SEC', 'P119'].includes(project.key) && { project: 'You may not create issues here' }),
    ...((summary.length > 255 || summary.includes('\n')) && { summary: 'Bad summary' }),
    ...((isCloud !== (description.type === 'doc') || document.includes('"text":""') || document.length > 32_767) && {
      description: 'Bad document',
    }),
    ...((!components?.[0].id || !duedate || !account?.id) && { components: 'Required' }),
  };
}

const problem = (status, message) => [status, { errorMessages: [message], errors: {} }];
const withStatus = ({ id, key, fields: { status } }) => ({ id, key, fields: { status } });

/**
 * `kind` is `cloud`, `scoped` (Cloud, with a token that only the gateway takes) or `server`. Its `tickets` leave out
 * test issues. The token `outsider-token` logs in, and may create nothing.
 */
export function jira(
  lab,
  kind = 'cloud',
  { name = `${kind}.jira.example`, path: under = '/jira', token: secret = 'jira-token' } = {},
) {
  const isCloud = kind !== 'server';
  const site = {
    login: {
      url: `https://${name}/${isCloud ? '' : 'jira/'}browse/SEC-1`,
      username: 'bot@acme.example',
      apiToken: secret,
    },
    tickets: [],
    cutsReply: false,
    isIndexBehind: false,
    isBusy: false,
  };
  let created = 0;
  const authorization = (token) => (isCloud ? `Basic ${btoa(`bot@acme.example:${token}`)}` : `Bearer ${token}`);

  function paged(key, items, query) {
    const start = Number(query.get('startAt'));
    const page = items.slice(start, start + Math.min(100, Number(query.get('maxResults'))));
    const isLast = start + page.length >= items.length;
    return [200, { [isCloud ? key : 'values']: page, total: items.length, ...(key === 'values' && { isLast }) }];
  }

  function create(fields) {
    const errors = faultsOf(fields, isCloud);
    if (Object.keys(errors).length > 0) return [400, { errorMessages: [], errors }];
    const reference = { id: `${1000 + ++created}`, key: `SEC-${created}` };
    if (!fields.summary.startsWith('Test issue'))
      site.tickets.push({
        ...reference,
        comments: [],
        fields: { ...fields, status: { statusCategory: { key: 'new' } } },
      });
    return site.cutsReply ? 'cut' : [201, reference];
  }

  function search(body) {
    const word = /~ "(\w+)"/.exec(body.jql)?.[1];
    const matches = ({ id, fields }) =>
      word ? JSON.stringify(fields.description).includes(word) : String(body.issueIdsOrKeys ?? body.jql).includes(id);
    return [200, { issues: site.isIndexBehind && body.jql ? [] : site.tickets.filter(matches).map(withStatus) }];
  }

  function onTicket(idOrKey, comment) {
    const ticket = site.tickets.find(({ id, key }) => [id, key].includes(idOrKey));
    if (!ticket) return problem(404, 'Issue does not exist or you do not have permission to see it.');
    return comment
      ? [201, { id: String(ticket.comments.push(JSON.stringify(comment.body))) }]
      : [200, withStatus(ticket)];
  }

  function answer(route, query, body, isOutsider) {
    if (route === '/myself') return [200, isCloud ? { accountId: 'abc' } : { name: 'bot' }];
    if (isOutsider) return problem(400, 'You cannot create issues in this project.');
    if (!isCloud && route === '/project') return [200, PROJECTS];
    if (isCloud && route === '/project/search')
      return paged(
        'values',
        PROJECTS.map((project) => ({ ...project, issueTypes: TYPES })),
        query,
      );
    if (route.endsWith('/issuetypes')) return paged('issueTypes', TYPES, query);
    if (route.endsWith('/issuetypes/1'))
      return paged(
        'fields',
        FIELDS.map((one) => ({ ...one, ...(isCloud && { key: one.fieldId }) })),
        query,
      );
    if (route === '/issue') return create(body.fields);
    if ((isCloud ? ['/issue/bulkfetch', '/search/jql'] : ['/search']).includes(route)) return search(body);
    return route.startsWith('/issue/') ? onTicket(route.split('/')[2], body) : [404];
  }

  const apiAt = (base) => (request) => {
    const { path, query, headers, text } = request;
    if (path === '/_edge/tenant_info') return isCloud ? [200, { cloudId: 'cloud-1' }] : [404];
    if (site.isBusy) return [429, { errorMessages: ['Rate limit exceeded.'] }, { 'Retry-After': '1' }];
    const isOutsider = headers.authorization === authorization('outsider-token');
    if (!base || !(isOutsider || headers.authorization === authorization(secret))) return [401];
    return path.startsWith(base) ? answer(path.slice(base.length), query, text && JSON.parse(text), isOutsider) : [404];
  };
  serve(lab, name, apiAt({ cloud: '/rest/api/3', server: `${under}/rest/api/2` }[kind]));
  if (isCloud) serve(lab, 'api.atlassian.com', apiAt('/ex/jira/cloud-1/rest/api/3'));
  return site;
}

export function jiraCloud(lab) {
  const site = jira(lab);
  return Object.assign(site, {
    options: { projectKey: 'Project SEC', issueType: 'Bug' },
    company: { id: 'P119', name: 'Project P119' },
    read: ({ fields, comments }) => ({
      company: fields.project.key,
      summary: fields.summary,
      texts: [JSON.stringify(fields.description), ...comments],
    }),
    close: ({ fields }) => (fields.status.statusCategory.key = 'done'),
    markupIn: (text) => [...text.matchAll(/"href":"([^"]*)"/g)].filter(([, url]) => url.includes('evil')),
  });
}
