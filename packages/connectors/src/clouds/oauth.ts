import { z } from 'zod';
import { isSuccess, parsedJson, refusal } from '../http/index.ts';
import { type Client, readAs, refused } from './client.ts';

const granted = z.object({ access_token: z.string().regex(/^[!-~]+$/) });
const fault = z.object({ error: z.string(), error_description: z.string().optional() });

export async function requestToken(
  client: Pick<Client, 'send'>,
  provider: string,
  url: string,
  form: Record<string, string>,
): Promise<string> {
  const reply = await client.send(url, {
    method: 'POST',
    headers: { 'Content-Type': 'application/x-www-form-urlencoded' },
    body: new URLSearchParams(form).toString(),
  });
  if (isSuccess(reply)) return readAs(granted, parsedJson(reply), provider).access_token;

  const said = fault.safeParse(parsedJson(reply)).data;
  const reason = (said?.error_description ?? said?.error ?? '').replace(/\s*Trace ID:.*/s, '');
  const isRefused = said && (reply.status === 400 || reply.status === 401);
  throw isRefused ? refused(`${provider} refused the credentials: ${reason}`) : refusal(provider, reply, reason);
}
