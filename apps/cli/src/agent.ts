import { runAgent as run } from '@foreshore/agent';
import { systemTransport } from '@foreshore/network';
import { openLog } from '@foreshore/runtime/log';
import { readSettings } from '@foreshore/runtime/settings';
import { SetupError } from '@foreshore/shared/errors';
import { getProxyForUrl } from 'proxy-from-env';
import manifest from '../package.json' with { type: 'json' };
import { withLifetime } from './lifetime.ts';

export const runAgent = (): Promise<void> =>
  withLifetime(async ({ stopAsked }) => {
    const settings = readSettings(process.env);
    const { FORESHORE_URL: url, FORESHORE_AGENT_TOKEN: token } = settings;
    if (!url || !token)
      throw new SetupError(
        'Set FORESHORE_URL and FORESHORE_AGENT_TOKEN. The console gives both when you add a location.',
      );
    if (!/^[\w-]+$/.test(token))
      throw new SetupError('FORESHORE_AGENT_TOKEN has characters that no token has. Copy it again.');
    const proxy = getProxyForUrl(url) || undefined;
    const stopping = new AbortController();
    void stopAsked.then(() => stopping.abort());
    const machine = { transport: systemTransport(), usesThreads: true, settings, log: openLog(settings) };
    await run({ ...machine, url, token, proxy, version: manifest.version }, stopping.signal);
  });
