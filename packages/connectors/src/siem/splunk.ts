import type { Fetch } from '@foreshore/network';
import { z } from 'zod';
import { isSuccess, parsedJson, request, ServiceError } from '../http/index.ts';
import type { OcsfEvent } from './ocsf.ts';

const CHANNEL_IS_MISSING = 10;

const answer = z.object({ code: z.number(), text: z.string() });

/** People paste the server's address or any of the collector's own. A proxy's prefix is kept. */
function eventUrlOf(given: string): string {
  const url = new URL(given);
  url.pathname = `${url.pathname.replace(/\/services\/collector.*$|\/$/, '')}/services/collector/event`;
  return url.href;
}

/** Sends events to an HTTP Event Collector in one request. Any refusal is worth a retry, since an admin can mend it. */
export async function sendToSplunk(
  fetch: Fetch,
  { url, token = '', index }: { url: string; token?: string; index?: string },
  events: OcsfEvent[],
): Promise<void> {
  const lines = events.map((event) =>
    JSON.stringify({ time: event.time / 1000, source: 'foreshore', sourcetype: 'ocsf:foreshore', index, event }),
  );
  const reply = await request(fetch, eventUrlOf(url), {
    method: 'POST',
    headers: { Authorization: `Splunk ${token.replace(/^Splunk +/i, '')}`, 'Content-Type': 'application/json' },
    body: lines.join('\n'),
  });
  const said = answer.safeParse(parsedJson(reply)).data;
  if (said && isSuccess(reply)) return;
  const { status, retryAfter } = reply;
  const advice = said?.code === CHANNEL_IS_MISSING ? '. Turn off indexer acknowledgement for this token' : '';
  throw new ServiceError(
    said
      ? `Splunk answered ${status}: ${said.text}${advice}`
      : `${new URL(url).host} answered ${status}, but not as an HTTP Event Collector does`,
    { status, retryAfter },
  );
}
