import { unpack } from '@foreshore/network';
import type { ReferenceData } from '@foreshore/scanner';

/** Calls the server until it answers, or the session ends. */
export type Ask = <Reply>(route: string, body: object) => Promise<Reply>;

/** The server's reference data. A document is fetched when a job first needs it, and again once its digest has changed. */
export function fetchedReference(ask: Ask, digestOf: (name: string) => string | undefined): ReferenceData {
  const documents = new Map<string, { digest: string; document: Promise<unknown> }>();

  function read<Document>(name: string): Promise<Document | undefined> {
    const digest = digestOf(name);
    if (digest === undefined) return Promise.resolve(undefined);
    let known = documents.get(name);
    if (known?.digest !== digest) {
      known = { digest, document: ask<string>('reference', { name }).then((body) => unpack(body)) };
      documents.set(name, known);
    }
    return known.document as Promise<Document>;
  }

  return {
    recog: () => read('recog'),
    retire: () => read('retire'),
    popularLabels: () => read('popularLabels'),
    builds: (table) => read(`builds.${table}`),
    templates: (wanted) => ask('templates', { wanted }),
  };
}
