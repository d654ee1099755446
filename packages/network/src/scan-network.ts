import { setMaxListeners } from 'node:events';
import type { Socket } from 'node:net';
import type { TLSSocket } from 'node:tls';
import type { Pace } from '@foreshore/shared/pace';
import { seconds } from '@foreshore/shared/time';
import { type Conversation, converse } from './conversation.ts';
import { allowedAddresses, dial, dialFirst, type Route } from './dial.ts';
import type { Resolver } from './dns/resolver.ts';
import { Forbidden } from './errors.ts';
import { type AddressRules, refusalOf } from './guard.ts';
import { createHttpClient, hostOf, type HttpClient, type HttpResponse } from './http/client.ts';
import type { Fetch } from './http/fetch.ts';
import type { Pacer } from './pacer.ts';
import type { Secure, TlsOptions } from './tls.ts';
import type { Transport } from './transport.ts';

const WEB_PORTS = new Set([80, 443]);

/** Printers print whatever these ports are sent. */
const isPrinterPort = (port: number): boolean => port >= 9100 && port <= 9107;

/** What one run of a probe may do. */
export interface Grant {
  /** The one address that it may scan. Absent for a passive probe. */
  target?: {
    address: string;
    /** The customer's name for it, under which HTTP may ask. */
    name?: string;
    ports: 'all' | 'web';
  };
  mayScanAllowedNetworks: boolean;
  pace: Pace;
  /** Aborting it closes every connection of the run. */
  signal: AbortSignal;
}

/** The network as a probe sees it. */
export interface ScanNetwork {
  dns: Resolver;
  /** Resolves when the target accepts a connection on the port, which is then closed with nothing sent. */
  knock(port: number, timeout?: number): Promise<void>;
  connect(port: number, timeout?: number): Promise<Conversation>;
  /** Starts TLS on a connection, under the customer's name if the target has one. */
  startTls(plain: Conversation, options?: TlsOptions): Promise<Conversation & { socket: TLSSocket }>;
  /** Requests to the target, by its name or its address. */
  http: HttpClient;
  /** Tells the pacer that the target is losing packets. */
  backOff(): void;
  /** For hosts that a scanned host or a registry names, such as a CRL's or a WHOIS server. Never for scanning. */
  elsewhere: { http: HttpClient; connect(host: string, port: number): Promise<Conversation> };
  /** For the data sources that the operator trusts. */
  fetch: Fetch;
}

export interface Shared {
  transport: Transport;
  dns: Resolver;
  secure: Secure;
  pacerOf(address: string): Pacer;
  rulesFor(grant: Grant): AddressRules;
  fetch: Fetch;
  userAgent: string;
}

function refuseWritesToPrinters(port: number): void {
  if (isPrinterPort(port)) throw new Forbidden(`Port ${port} may be a printer, so it is sent nothing`);
}

function requireTarget({ target }: Grant, port?: number): NonNullable<Grant['target']> {
  if (!target) throw new Forbidden('A passive probe sends nothing to the asset');
  if (port !== undefined && target.ports === 'web' && !WEB_PORTS.has(port)) {
    throw new Forbidden(`Only ports 80 and 443 of ${target.address} may be checked`);
  }
  return target;
}

function pauseAskedBy({ headers }: HttpResponse): number {
  const asked = Number(headers['retry-after']);
  return seconds(asked >= 0 ? asked : 1);
}

export function openScanNetwork(shared: Shared, grant: Grant): ScanNetwork {
  const { transport, dns, secure, userAgent } = shared;
  const { signal, pace } = grant;
  const sockets = new Set<Socket>();
  const ports = new WeakMap<Conversation, number>();
  setMaxListeners(0, signal);
  signal.addEventListener('abort', () => sockets.forEach((socket) => socket.destroy()), { once: true });

  /** Every connection of a scan is opened here. */
  async function open(address: string, port: number, timeout?: number): Promise<Socket> {
    const refusal = refusalOf(address, shared.rulesFor(grant));
    if (refusal) throw new Forbidden(refusal);
    await shared.pacerOf(address).turn('connections', pace, signal);
    signal.throwIfAborted();
    const socket = await dial(transport, { address, port }, timeout);
    if (signal.aborted) socket.destroy();
    signal.throwIfAborted();
    sockets.add(socket.once('close', () => sockets.delete(socket)));
    return socket;
  }

  const openTarget = async (port: number, timeout?: number): Promise<Socket> =>
    open(requireTarget(grant, port).address, port, timeout);
  const backOff = (pause?: number): void => shared.pacerOf(requireTarget(grant).address).backOff(pause);

  const routeElsewhere: Route = async (host, port) => {
    refuseWritesToPrinters(port);
    const addresses = await allowedAddresses(host, (name) => dns.addresses(name), shared.rulesFor(grant));
    return dialFirst(addresses, (address) => open(address, port));
  };

  return {
    dns,
    backOff,

    async knock(port, timeout) {
      (await openTarget(port, timeout)).destroy();
    },

    async connect(port, timeout) {
      const conversation = converse(await openTarget(port, timeout), () => refuseWritesToPrinters(port));
      ports.set(conversation, port);
      return conversation;
    },

    async startTls(plain, options) {
      refuseWritesToPrinters(ports.get(plain) ?? 0);
      const socket = await secure(plain.socket, { host: grant.target?.name, ...options });
      return Object.assign(converse(socket), { socket });
    },

    http: createHttpClient({
      secure,
      userAgent,
      async route(_, port) {
        refuseWritesToPrinters(port);
        return openTarget(port);
      },
      async beforeRequest(url, method) {
        const { address, name, ports: allowed } = requireTarget(grant);
        const host = hostOf(url);
        if (host !== name && (host !== address || allowed === 'web'))
          throw new Forbidden(`${host} is not being scanned here`);
        if (method === 'POST') throw new Forbidden('A scan only reads');
        await shared.pacerOf(address).turn('requests', pace, signal);
      },
      onResponse(response) {
        if (response.status === 429) backOff(pauseAskedBy(response));
      },
    }),

    elsewhere: {
      http: createHttpClient({ route: routeElsewhere, secure, userAgent }),
      connect: async (host, port) => converse(await routeElsewhere(host, port)),
    },

    fetch: (url, init) => shared.fetch(url, { ...init, signal: AbortSignal.any([signal, init?.signal ?? signal]) }),
  };
}
