import { serve } from '../../notifications/stand-ins.ts';
import { companiesOf, keep, markdownIn, newSite } from './site.ts';

// From GitHub's OpenAPI document, and from published replies of its GraphQL API.

const notFound = (id) => ({ type: 'NOT_FOUND', message: `Could not resolve to a node with the global id of '${id}'` });

function paged(rows, query) {
  const [size, page] = [Math.min(100, Number(query.get('per_page') ?? 30)), Number(query.get('page') ?? 1)];
  const next = page * size < rows.length ? { Link: `<https://api.github.com/list?page=${page + 1}>; rel="next"` } : {};
  return [200, rows.slice((page - 1) * size, page * size), next];
}

export function gitHub(lab) {
  const repositories = companiesOf(130).map(({ id }) => ({ full_name: `msp/company-${id}`, private: id !== 2 }));
  const site = newSite({
    repositories,
    login: { url: 'https://github.com/msp/company-1', token: 'github-secret' },
    options: { repository: 'msp/company-1', labels: 'security, foreshore' },
    company: { id: 'msp/company-130', name: 'msp/company-130' },
    read: (issue) => ({ company: issue.repository, summary: issue.title, texts: [issue.body, ...issue.notes] }),
    close: (issue) => (issue.state = 'closed'),
    markupIn: markdownIn,
  });
  let created = 0;

  function create(repository, fields) {
    if (fields.title.length > 256 || fields.body.length > 65_536)
      return [422, { message: 'Validation Failed', errors: [{ resource: 'Issue', code: 'invalid' }] }];
    const number = ++created;
    const url = `https://github.com/${repository}/issues/${number}`;
    const issue = { ...fields, number, node_id: `I_kw${number}`, html_url: url, state: 'open', repository, notes: [] };
    return keep(site, issue, fields.title, [201, issue]);
  }

  function graph({ query, variables: { ids, id, body } }) {
    const find = (wanted) => site.tickets.find(({ node_id }) => node_id === wanted);
    if (query.includes('addComment')) {
      const isAdded = find(id)?.notes.push(body);
      return isAdded
        ? { data: { addComment: { subject: { id } } } }
        : { data: { addComment: null }, errors: [notFound(id)] };
    }
    const nodes = ids.map((one) => (find(one) ? { id: one, state: find(one).state.toUpperCase() } : null));
    return { data: { nodes }, ...(nodes.includes(null) && { errors: ids.filter((one) => !find(one)).map(notFound) }) };
  }

  serve(lab, 'api.github.com', ({ method, path, query, headers, text }) => {
    if (headers.authorization !== 'Bearer github-secret') return [401, { message: 'Bad credentials' }];
    if (site.isBusy) return [403, { message: 'You have exceeded a secondary rate limit.' }, { 'Retry-After': '1' }];
    if (path === '/user') return [200, { login: 'bot' }];
    if (path === '/graphql') return [200, graph(JSON.parse(text))];
    if (path === '/user/repos')
      return paged(
        repositories.filter((one) => one.private || query.get('visibility') !== 'private'),
        query,
      );
    const [, name, issues] = /^\/repos\/([^/]+\/[^/]+)(\/issues)?$/.exec(path) ?? [];
    const repository = repositories.find(({ full_name }) => full_name === name);
    if (!repository) return [404, { message: 'Not Found' }];
    if (!issues) return [200, repository];
    if (method === 'POST') return create(name, JSON.parse(text));
    const state = query.get('state') ?? 'open';
    return paged(
      site.tickets.filter((one) => one.repository === name && ['all', one.state].includes(state)),
      query,
    );
  });
  return site;
}
