import type { Fetch } from '@foreshore/network';
import type { JiraLogin } from '@foreshore/shared/schemas/jira';
import { z } from 'zod';
import { isSuccess, parsedJson, refusal, request, ServiceError } from '../http/index.ts';

const GATEWAY = 'https://api.atlassian.com/ex/jira';

export interface JiraAccess extends JiraLogin {
  isCloud: boolean;
  /** Where the REST API is, with its version. */
  apiUrl: string;
}

const complaints = z.object({
  errorMessages: z.array(z.string()).default([]),
  errors: z.record(z.string(), z.string()).default({}),
});

/** Calls the API, and reads the reply by `schema`. A body makes it a POST. */
export async function callJira<T>(
  fetch: Fetch,
  access: JiraAccess,
  schema: z.ZodType<T>,
  path: string,
  body?: object,
): Promise<T> {
  const { isCloud, apiUrl, username, apiToken } = access;
  const authorization = isCloud
    ? `Basic ${Buffer.from(`${username}:${apiToken}`).toString('base64')}`
    : `Bearer ${apiToken}`;
  const reply = await request(fetch, apiUrl + path, {
    method: body ? 'POST' : 'GET',
    headers: { Authorization: authorization, Accept: 'application/json', 'Content-Type': 'application/json' },
    body: body && JSON.stringify(body),
  });
  if (!isSuccess(reply)) {
    const { errorMessages = [], errors = {} } = complaints.safeParse(parsedJson(reply)).data ?? {};
    throw refusal(
      'Jira',
      reply,
      [...errorMessages, ...Object.entries(errors).map(([field, text]) => `${field}: ${text}`)].join(' '),
    );
  }
  const read = schema.safeParse(parsedJson(reply));
  if (!read.success) throw new ServiceError(`${new URL(apiUrl).host} did not answer as Jira does`);
  return read.data;
}

/** Finds how a site takes a login: Cloud directly, Cloud through the gateway as scoped tokens must, or Data Center. */
export async function connectToJira(fetch: Fetch, login: JiraLogin): Promise<JiraAccess> {
  const { origin, pathname } = new URL(login.url);
  const info = await request(fetch, `${origin}/_edge/tenant_info`, {});
  const cloudId = z.object({ cloudId: z.string().regex(/^[\w-]+$/) }).safeParse(parsedJson(info)).data?.cloudId;
  // People paste the address of a page. Data Center may be under a path of its own, which comes before these.
  const url = cloudId ? origin : origin + pathname.replace(/\/(browse|secure|projects|rest)(\/.*)?$|\/+$/, '');
  const apiUrls = cloudId ? [`${url}/rest/api/3`, `${GATEWAY}/${cloudId}/rest/api/3`] : [`${url}/rest/api/2`];

  for (const apiUrl of apiUrls) {
    const access = { ...login, url, apiUrl, isCloud: cloudId !== undefined };
    try {
      await callJira(fetch, access, z.object({}), '/myself');
      return access;
    } catch (error) {
      if (!(error instanceof ServiceError) || error.circumstances.status !== 401) throw error;
    }
  }
  throw new ServiceError('Jira refused the username and token', { status: 401, isFinal: true });
}
