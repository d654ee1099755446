import { serve } from '../../notifications/stand-ins.ts';
import { companiesOf, keep, newSite } from './site.ts';

// From the Table API's page in ServiceNow's documentation.

const sysId = (number) => String(number).padStart(32, 'a');
const failure = (status, message, detail, headers?) => [
  status,
  { error: { message, detail }, status: 'failure' },
  headers,
];

/** A condition on a field that the table lacks is ignored. */
const meets = (row) => (condition) => {
  const [, field, operator, value] = /^([a-z_]+)(=|IN)(.*)$/.exec(condition) ?? [];
  return !(field in row) || (operator === 'IN' ? value.split(',') : [value]).includes(row[field]);
};

/** The limit comes before the access rules, so a page may be short. */
function list(rows, query) {
  const conditions = (query.get('sysparm_query') ?? '').split('^');
  const found = rows.filter((row) => conditions.every(meets(row)));
  const offset = Number(query.get('sysparm_offset'));
  const page = found.slice(offset, offset + Number(query.get('sysparm_limit') ?? 10_000));
  const fields = query.get('sysparm_fields').split(',');
  const result = page
    .filter(({ isHidden }) => !isHidden)
    .map((row) => Object.fromEntries(fields.map((field) => [field, row[field]])));
  return [200, { result }, { 'X-Total-Count': String(found.length) }];
}

export function serviceNow(lab) {
  const site = newSite({
    login: { url: 'https://acme.service-now.example/now/nav/ui/home', username: 'bot', password: 'now-secret' },
    options: { company: 'Company 1', group: 'security' },
    company: { id: sysId(1200), name: 'Company 1200' },
    read: (ticket) => ({
      company: ticket.company,
      summary: ticket.short_description,
      texts: [ticket.description, ...ticket.notes],
    }),
    close: (ticket) => (ticket.state = '6'),
    markupIn: (text) => text.match(/\[\/?code]|^javascript:/gi) ?? [],
  });
  const tables = {
    incident: site.tickets,
    core_company: companiesOf(1200).map(({ id, name }) => ({ sys_id: sysId(id), name, isHidden: id === 5 })),
    sys_user_group: [{ sys_id: sysId(1), name: 'Security', active: 'true' }],
  };
  let created = 0;

  /** Text that is too long for its field is cut without a word. */
  function create({ short_description: summary, description, ...fields }) {
    const result = {
      ...fields,
      sys_id: sysId(++created),
      number: `INC00${10_000 + created}`,
      state: '1',
      active: 'true',
      short_description: summary.slice(0, 160),
      description: description.slice(0, 4000),
    };
    return keep(site, { ...result, notes: [] }, summary, [201, { result }]);
  }

  serve(lab, 'acme.service-now.example', ({ method, path, query, headers, text }) => {
    if (headers.authorization !== `Basic ${btoa('bot:now-secret')}`)
      return failure(401, 'User Not Authenticated', 'Required to provide Auth information');
    if (site.isBusy) return failure(429, 'Rate limit exceeded', null, { 'Retry-After': '1' });
    const [table, id] = path.replace('/api/now/table/', '').split('/');
    if (!tables[table]) return failure(400, `Invalid table ${table}`, null);
    if (method === 'GET') return list(tables[table], query);
    if (method === 'POST') return create(JSON.parse(text));
    const ticket = site.tickets.find(({ sys_id }) => sys_id === id);
    if (!ticket) return failure(404, 'No Record found', null);
    ticket.notes.push(JSON.parse(text).work_notes);
    return [200, { result: { sys_id: id } }];
  });
  return site;
}
