import { type Fetch, Forbidden } from '@foreshore/network';
import { megabytes } from '@foreshore/shared/bytes';
import { messageOf } from '@foreshore/shared/errors';
import { storable, truncate } from '@foreshore/shared/text';
import { seconds } from '@foreshore/shared/time';

const TIMEOUT = seconds(20);
const MAX_REPLY = megabytes(5);

interface Circumstances {
  /** Absent when no reply came, so that the request may or may not have been carried out. */
  status?: number;
  retryAfter?: number;
  /** Sending the same again cannot work. */
  isFinal?: boolean;
  /** The other side has shut this connection out for good. */
  isRevoked?: boolean;
  /** The reply passed the limit on its size, so a smaller page may work. */
  isTooLong?: boolean;
}

/** Another service did not do what it was asked. The message never holds a URL's path, which may be a secret. */
export class ServiceError extends Error {
  readonly circumstances: Circumstances;

  constructor(message: string, circumstances: Circumstances = {}) {
    super(truncate(storable(message), 500));
    this.circumstances = circumstances;
  }
}

export interface ServiceResponse {
  status: number;
  text: string;
  headers: Headers;
  retryAfter?: number;
}

function retryAfterOf(header: string | null): number | undefined {
  const wait = header && (/^\d+$/.test(header) ? seconds(Number(header)) : Date.parse(header) - Date.now());
  return wait && wait > 0 ? wait : undefined;
}

/** One bounded request. A redirect is a reply like any other, since following it would hand credentials on. */
export async function request(
  fetch: Fetch,
  url: string,
  init: { method?: string; headers?: Record<string, string>; body?: string },
): Promise<ServiceResponse> {
  const { host, username } = new URL(url);
  if (username) throw new ServiceError(`The URL of ${host} must not hold a user name`, { isFinal: true });
  let length = 0;
  try {
    const response = await fetch(url, { ...init, redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT) });
    const chunks: Uint8Array[] = [];
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      chunks.push(chunk);
      if ((length += chunk.length) > MAX_REPLY) throw new Error('its reply is too long');
    }
    return {
      status: response.status,
      text: Buffer.concat(chunks).toString(),
      headers: response.headers,
      retryAfter: retryAfterOf(response.headers.get('retry-after')),
    };
  } catch (error) {
    throw new ServiceError(`Cannot reach ${host}: ${messageOf(error)}`, {
      isFinal: error instanceof Forbidden,
      isTooLong: length > MAX_REPLY,
    });
  }
}

export const postJson = (fetch: Fetch, url: string, body: unknown): Promise<ServiceResponse> =>
  request(fetch, url, { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) });

export const isSuccess = ({ status }: ServiceResponse): boolean => status >= 200 && status < 300;

/** The error for a reply that is no success. Only a time-out, a rate limit and a server's own fault are worth a retry. */
export function refusal(
  service: string,
  { status, retryAfter }: ServiceResponse,
  detail: string,
  isRevoked = false,
): ServiceError {
  const isFinal = status < 500 && status !== 408 && status !== 429;
  return new ServiceError(`${service} answered ${status}${detail && `: ${detail}`}`, {
    status,
    retryAfter,
    isFinal,
    isRevoked,
  });
}

export function parsedJson({ text }: { text: string }): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
