import { serve } from '../../notifications/stand-ins.ts';
import { companiesOf, keep, newSite } from './site.ts';

// From HaloPSA's OpenAPI document. It does not describe replies, whose form is what published clients read.

const CLOSED = 9;

function paged(name, rows, query) {
  const isPaged = query.get('pageinate') === 'true';
  const size = isPaged ? Math.min(100, Number(query.get('page_size'))) : 50;
  const start = isPaged ? (Number(query.get('page_no')) - 1) * size : 0;
  return [200, { record_count: rows.length, [name]: rows.slice(start, start + size) }];
}

export function halo(lab) {
  const site = newSite({
    login: { url: 'https://acme.halopsa.example/tickets?area=1', clientId: 'app', clientSecret: 'halo-secret' },
    options: { client: 'Company 1', ticketType: 'Incident' },
    company: { id: '130', name: 'Company 130' },
    read: (ticket) => ({
      company: String(ticket.client_id),
      summary: ticket.summary,
      texts: [ticket.details_html, ...ticket.notes],
    }),
    close: (ticket) => (ticket.status_id = CLOSED),
    markupIn: (html) =>
      html.replace(/<a href="[^"]*">Open it in the console<\/a>/, '').match(/<(?!\/?(p|h3|pre|ul|li)>)|\$/g) ?? [],
  });
  const clients = companiesOf(130);
  let created = 2000;

  function tickets(query) {
    const fits = ({ id, client_id: client, status_id: status }) =>
      (query.get('ticketids')?.split(',').includes(String(id)) ?? true) &&
      (!query.has('client_id') || query.get('client_id') === String(client)) &&
      query.get(status === CLOSED ? 'open_only' : 'closed_only') !== 'true';
    return paged('tickets', site.tickets.filter(fits).toReversed(), query);
  }

  function create([fields]) {
    if (!clients.some(({ id }) => id === fields.client_id) || fields.tickettype_id !== 1)
      return [400, '"Record not found"'];
    const ticket = { ...fields, id: ++created, status_id: 1, notes: [] };
    return keep(site, ticket, fields.summary, [201, ticket]);
  }

  function act([{ ticket_id: id, outcome, note_html: note }]) {
    const ticket = site.tickets.find((one) => one.id === id);
    return ticket && outcome ? [201, { id: ticket.notes.push(note), ticket_id: id }] : [400, '"Record not found"'];
  }

  serve(lab, 'acme.halopsa.example', ({ method, path, query, headers, text }) => {
    if (path === '/auth/token') {
      const form = Object.fromEntries(new URLSearchParams(text));
      return form.grant_type === 'client_credentials' &&
        form.client_id === 'app' &&
        form.client_secret === 'halo-secret'
        ? [200, { token_type: 'Bearer', access_token: 'halo-token', expires_in: 3600, scope: form.scope }]
        : [401, { error: 'invalid_client' }];
    }
    if (headers.authorization !== 'Bearer halo-token') return [401];
    if (site.isBusy) return [429];
    const routes = {
      'GET /api/Client': () => paged('clients', clients, query),
      'GET /api/TicketType': () => [200, [{ id: 1, name: 'Incident' }]],
      'GET /api/Tickets': () => tickets(query),
      'POST /api/Tickets': () => create(JSON.parse(text)),
      'POST /api/Actions': () => act(JSON.parse(text)),
    };
    return routes[`${method} ${path}`]?.() ?? [404];
  });
  return site;
}
