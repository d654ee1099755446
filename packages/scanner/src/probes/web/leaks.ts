import type { HttpClient } from '@foreshore/network';
import { type Exchange, masked } from '../../evidence/capture.ts';
import { MASK } from '../../evidence/mask.ts';
import { findTokens, type TokenKind, type TokenSighting } from '../../evidence/tokens.ts';
import type { Ask } from './ask.ts';
import { pathOf } from './elements.ts';
import { answerTo, type PathAnswer, type PathQuestion } from './forms.ts';
import type { HomePage } from './home-page.ts';

/** Libraries publish their own maps, which give away nothing of the customer's. */
const LIBRARY = /\.min\.js$|\/(?:vendor|lib|node_modules)\//;

const SOURCE_MAP: PathQuestion = {
  id: 'source-map',
  paths: [],
  match: { body: [/^(?:\)\]\}'\n)?\s*\{/, /"sources"\s*:\s*\[/] },
  keep: /"sources"\s*:\s*\[(?:\s*"[^"]{0,200}",?){0,10}/,
};

export interface Leaks {
  /** The first reply that held each kind of credential, with only the credential's start as its body. */
  tokens: Partial<Record<TokenKind, Exchange>>;
  sourceMap: PathAnswer;
}

/** Looks for credentials in whatever another probe fetches, so that pages and scripts are fetched only once. */
export function watchForLeaks(http: HttpClient, home: HomePage): { http: HttpClient; leaks(ask: Ask): Promise<Leaks> } {
  const tokens: Leaks['tokens'] = {};
  const maps: string[] = [];

  function note(reply: Exchange, sightings: TokenSighting[]): void {
    for (const { kind, prefix } of sightings) tokens[kind] ??= masked({ ...reply, body: prefix + MASK });
  }
  note(home.page, home.tokens ?? []);

  return {
    async http(url, request) {
      const reply = await http(url, request);
      note(reply, findTokens(reply.body));
      const { origin, pathname } = new URL(reply.url);
      const named = /\/\/# sourceMappingURL=(\S+)\s*$/.exec(reply.body.slice(-300))?.[1];
      const map = named && URL.canParse(named, reply.url) ? new URL(named, reply.url) : undefined;
      if (map?.origin === origin && !LIBRARY.test(pathname)) maps.push(pathOf(map));
      return reply;
    },

    async leaks(ask) {
      const [path] = maps.toSorted();
      return { tokens, sourceMap: path ? answerTo(SOURCE_MAP, [[path, await ask(path)]]) : [] };
    },
  };
}
