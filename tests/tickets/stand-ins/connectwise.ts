import { serve } from '../../notifications/stand-ins.ts';
import { companiesOf, keep, markdownIn, newSite } from './site.ts';

// From the types that are generated from ConnectWise's OpenAPI document, and from published error replies.

const invalid = (resource, field, message) => [
  400,
  {
    code: 'InvalidObject',
    message: `${resource} object is invalid`,
    errors: [{ code: 'InvalidField', message, resource, field }],
  },
];

function list(rows, query) {
  const conditions = (query.get('conditions')?.split(' and ') ?? []).map((one) =>
    /^(\w+)(?:=("[^"]*"|true|false)| in \(([\d,]+)\))$/.exec(one),
  );
  if (conditions.includes(null)) return [400, { code: 'ApiFindCondition', message: 'The conditions are invalid.' }];
  const found = rows.filter((row) =>
    conditions.every(([, field, value, ids]) => JSON.parse(`[${value ?? ids}]`).includes(row[field])),
  );
  const size = Math.min(1000, Number(query.get('pageSize') ?? 25));
  const start = (Number(query.get('page') ?? 1) - 1) * size;
  return [200, found.slice(start, start + size)];
}

export function connectWise(lab) {
  const site = newSite({
    login: {
      url: 'https://na.myconnectwise.net/v2025_1/home',
      companyId: 'msp',
      publicKey: 'public',
      privateKey: 'psa-secret',
      clientId: 'psa-app',
    },
    options: { company: 'Company 1', board: 'Security' },
    company: { id: '1100', name: 'Company 1100' },
    read: (ticket) => ({ company: String(ticket.company.id), summary: ticket.summary, texts: ticket.notes }),
    close: (ticket) => (ticket.closedFlag = true),
    markupIn: markdownIn,
  });
  const tables = {
    '/company/companies': companiesOf(1100).map((company) => ({ ...company, deletedFlag: false })),
    '/service/boards': [{ id: 7, name: 'Security', inactiveFlag: false, projectFlag: false }],
    '/service/tickets': site.tickets,
  };
  let created = 500;

  function create({ initialDescription, ...fields }) {
    if (fields.summary.length > 100)
      return invalid('ticket', 'summary', 'The field summary has a maximum length of 100.');
    if (fields.board.id !== 7) return invalid('ticket', 'board', 'board not found');
    const ticket = { ...fields, id: ++created, closedFlag: false };
    return keep(site, { ...ticket, notes: [initialDescription] }, fields.summary, [201, ticket]);
  }

  serve(lab, 'api-na.myconnectwise.net', ({ method, path, query, headers, text }) => {
    if (headers.authorization !== `Basic ${btoa('msp+public:psa-secret')}` || headers.clientid !== 'psa-app')
      return [401, { code: 'Unauthorized', message: 'Authorization is required.' }];
    if (site.isBusy) return [429, '', { 'Retry-After': '1' }];
    const route = path.replace('/v4_6_release/apis/3.0', '');
    if (method === 'GET') return tables[route] ? list(tables[route], query) : [404];
    const body = JSON.parse(text);
    if (route === '/service/tickets') return create(body);
    const ticket = site.tickets.find(({ id }) => route === `/service/tickets/${id}/notes`);
    if (!ticket) return [404, { code: 'NotFound', message: 'Ticket not found' }];
    return [201, { id: ticket.notes.push(body.text), ticketId: ticket.id }];
  });
  return site;
}
