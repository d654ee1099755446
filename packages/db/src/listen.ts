import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { seconds } from '@foreshore/shared/time';
import { withClient } from './connection.ts';

export function listen(url: string, channel: string, onNotice: (payload?: string) => void): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;

  async function keepListening(): Promise<void> {
    while (!signal.aborted) {
      await withClient(url, async (client) => {
        client.on('notification', ({ payload }) => onNotice(payload));
        await client.query(`LISTEN ${client.escapeIdentifier(channel)}`);
        onNotice();
        await once(client, 'end', { signal });
      }).catch(() => sleep(seconds(1), undefined, { signal }).catch(() => {}));
    }
  }

  const stopped = keepListening();
  return () => {
    stopping.abort();
    return stopped;
  };
}
