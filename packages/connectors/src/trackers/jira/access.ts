import type { Fetch } from '@foreshore/network';
import { z } from 'zod';
import { parsedJson, request, ServiceError } from '../../http/index.ts';
import { basicAuth, jsonApi } from '../api.ts';

const GATEWAY = 'https://api.atlassian.com/ex/jira';

type JiraLogin = Record<'url' | 'username' | 'apiToken', string>;

export interface JiraAccess extends JiraLogin {
  isCloud: boolean;
  /** Where the REST API is, with its version. */
  apiUrl: string;
}

/** Only Cloud has version 3. */
export const accessOf = (login: Omit<JiraAccess, 'isCloud'>): JiraAccess => ({
  ...login,
  isCloud: login.apiUrl.endsWith('/3'),
});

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
  const call = jsonApi(fetch, {
    name: 'Jira',
    baseUrl: apiUrl,
    headers: { Authorization: isCloud ? basicAuth(username, apiToken) : `Bearer ${apiToken}` },
    complaintOf(said) {
      const { errorMessages = [], errors = {} } = complaints.safeParse(said).data ?? {};
      return [...errorMessages, ...Object.entries(errors).map(([field, text]) => `${field}: ${text}`)].join(' ');
    },
  });
  return (await call(schema, path, { body })).data;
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
    const access = accessOf({ ...login, url, apiUrl });
    try {
      await callJira(fetch, access, z.object({}), '/myself');
      return access;
    } catch (error) {
      if (!(error instanceof ServiceError) || error.circumstances.status !== 401) throw error;
    }
  }
  throw new ServiceError('Jira refused the username and token', { status: 401, isFinal: true });
}
