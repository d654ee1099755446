/** What every stand-in keeps. `cutsReply` loses the reply to a new ticket, and `isBusy` is its rate limit. */
export const newSite = (description) => ({ tickets: [], cutsReply: false, isBusy: false, ...description });

/** Enough for a second page. The last is the one that tests map a customer to. */
export const companiesOf = (count) =>
  Array.from({ length: count }, (_, index) => ({ id: index + 1, name: `Company ${index + 1}` }));

/** Stores a new ticket, unless it is the test that comes with a change of settings. */
export function keep(site, ticket, summary, reply) {
  if (!summary.startsWith('Test issue')) site.tickets.push(ticket);
  return site.cutsReply ? 'cut' : reply;
}

/** What Markdown would act on. Code is shown as it is, and the one link is ours. */
export const markdownIn = (text) =>
  text
    .replaceAll(/^(`{3,})\n[^]*?\n\1$/gm, '')
    .replaceAll(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '')
    .replace(/^\[Open it in the console]\(\S+\)/, '')
    .match(/[<[*_`@]|#\d|:\/\/|www\./g) ?? [];
