import type { Fetch } from '@foreshore/network';
import type { FieldDefaults } from '@foreshore/shared/schemas/tickets';
import type { z } from 'zod';
import { isSuccess, parsedJson, refusal, request, ServiceError, type ServiceResponse } from '../http/index.ts';

const MAX_PAGES = 200;

interface Service {
  name: string;
  baseUrl: string;
  headers: Record<string, string>;
  /** What the service says is wrong, from the body of a refusal. */
  complaintOf: (body: unknown) => string | undefined;
  /** For a service that does not always refuse with 429 when it is called too often. */
  isRateLimit?: (reply: ServiceResponse) => boolean;
}

interface Call {
  /** By default POST with a body, and otherwise GET. */
  method?: string;
  query?: Record<string, string>;
  body?: object;
}

export type JsonApi = <T>(schema: z.ZodType<T>, path: string, call?: Call) => Promise<{ data: T; headers: Headers }>;

/** Calls a service's API, and reads each reply by a schema. */
export function jsonApi(fetch: Fetch, { name, baseUrl, headers, complaintOf, isRateLimit }: Service): JsonApi {
  return async (schema, path, { method, query, body } = {}) => {
    const search = query ? `?${new URLSearchParams(query).toString().replaceAll('+', '%20')}` : '';
    const reply = await request(fetch, baseUrl + path + search, {
      method: method ?? (body ? 'POST' : 'GET'),
      headers: { Accept: 'application/json', 'Content-Type': 'application/json', ...headers },
      body: body && JSON.stringify(body),
    });
    if (!isSuccess(reply)) {
      const { message, circumstances } = refusal(name, reply, complaintOf(parsedJson(reply)) ?? '');
      throw new ServiceError(message, { ...circumstances, isFinal: circumstances.isFinal && !isRateLimit?.(reply) });
    }
    const read = schema.safeParse(parsedJson(reply));
    if (!read.success) throw new ServiceError(`${new URL(baseUrl).host} did not answer as ${name} does`);
    return { data: read.data, headers: reply.headers };
  };
}

/** Reads a whole list. Pages count from 1. */
export async function allPages<T>(read: (page: number) => Promise<{ items: T[]; isLast: boolean }>): Promise<T[]> {
  const all: T[] = [];
  for (let page = 1; page <= MAX_PAGES; page++) {
    const { items, isLast } = await read(page);
    all.push(...items);
    if (isLast) return all;
  }
  throw new ServiceError(`The list has more than ${MAX_PAGES} pages. Let the login see fewer`, { isFinal: true });
}

export const basicAuth = (username: string, password: string): string =>
  `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;

/** As fields of a new ticket. The name `type/id` stands for `{type: {id}}`. */
export const extraFields = (defaults: FieldDefaults): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(defaults).map(([path, value]) => {
      const [field = path, inner] = path.split('/');
      return [field, inner ? { [inner]: value } : value];
    }),
  );
