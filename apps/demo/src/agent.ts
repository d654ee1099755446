import { runAgent } from '@foreshore/agent';
import { type Lab, withGatewayTo } from '@foreshore/lab';
import { type Runtime, VERSION } from '@foreshore/runtime';

/** Runs a real agent on the practice network, for the location with this token. Returns how to stop it. */
export function startAgent({ settings, log }: Runtime, lab: Lab, token: string): () => Promise<void> {
  const stopping = new AbortController();
  const running = runAgent(
    {
      ...withGatewayTo({ address: settings.HOST, port: settings.PORT }, lab.transport),
      settings: { ...settings, SCAN_SOURCE_ADDRESSES: ['192.0.2.252'] },
      log,
      token,
      version: VERSION,
    },
    stopping.signal,
  ).catch((error: unknown) => log.warn({ err: error }, "The demo's agent has stopped"));
  return () => {
    stopping.abort();
    return running;
  };
}
