import type { HttpRequest, HttpResponse } from '@foreshore/network';
import { seconds } from '@foreshore/shared/time';

/** These answer pipelined requests in order. Many small devices and some proxies do not. */
const PIPELINING_SERVERS = /^(?:nginx|openresty|apache|microsoft-iis|caddy)\b/i;

/** A server takes pipelined requests one by one, so a slow site is better asked over several connections. */
const QUICK = seconds(0.5);

/** A group that was of no use cancels this many that were. A server may end any connection, as Apache does its hundredth request. */
const COST_OF_WASTE = 3;

export const isMissing = ({ status, isTruncated }: HttpResponse): boolean => status === 404 && !isTruncated;

export const isPlainGet = ({ method = 'GET', headers, body }: HttpRequest): boolean =>
  method === 'GET' && !body && (!headers || Object.keys(headers).length === 0);

/** Whether sending a site several requests at once pays. */
export interface PipelineRecord {
  readonly isWorthIt: boolean;
  /** Takes a reply to a request that was sent alone. */
  noteAlone(reply: HttpResponse): void;
  noteGroup(wasOfUse: boolean): void;
  /** The site gave another answer alone than in a group, so no group is believed again. */
  distrust(): void;
}

export function createPipelineRecord(): PipelineRecord {
  let isSuitable = false;
  let credit = 0;
  return {
    get isWorthIt() {
      return isSuitable && credit >= 0;
    },
    noteAlone(reply) {
      if (!isMissing(reply)) return;
      const { server = '', connection = '' } = reply.headers;
      isSuitable = PIPELINING_SERVERS.test(server) && !/close/i.test(connection) && reply.roundTripTime < QUICK;
    },
    noteGroup: (wasOfUse) => void (credit += wasOfUse ? 1 : -COST_OF_WASTE),
    distrust: () => void (credit = -Infinity),
  };
}
