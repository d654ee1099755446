import type { X509Certificate } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import type { Socket } from 'node:net';
import type { TLSSocket } from 'node:tls';
import type { Pace } from '@foreshore/shared/pace';
import { seconds } from '@foreshore/shared/time';
import { type Conversation, converse } from './conversation.ts';
import { exchangeDatagram } from './datagrams.ts';
import { allowedAddresses, dial, dialFirst, type Route } from './dial.ts';
import type { Resolver } from './dns/resolver.ts';
import type { Throttle } from './dns/throttle.ts';
import { Forbidden } from './errors.ts';
import { type AddressRules, refusalOf } from './guard.ts';
import {
  createHttpClient,
  hostOf,
  type HttpClient,
  type HttpResponse,
  type HttpVersion,
  type PipelinedClient,
  portOf,
} from './http/client.ts';
import { type Connections, createConnections, type Loan } from './http/connections.ts';
import type { Fetch } from './http/fetch.ts';
import type { Pacer } from './pacer.ts';
import { type PortState, portStatesOf } from './port-states.ts';
import { measureRoundTrips } from './round-trip.ts';
import type { Budgets } from './socket-budget.ts';
import { type Secure, type TlsOptions, verifiedTls } from './tls.ts';
import type { Transport } from './transport.ts';
import type { Turnstile, Work } from './turnstile.ts';

const WEB_PORTS = new Set([80, 443]);
const MOST_PIPELINED = 8;
const MOST_KNOCKS = 16;
const ANYONE: Work = { tenantId: '', kind: '' };

/** Printers print whatever these ports are sent. */
export const isPrinterPort = (port: number): boolean => port >= 9100 && port <= 9107;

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
  /** Aborting it closes every connection of the run, except those left idle in `connections`. */
  signal: AbortSignal;
  /** Whose share of a busy worker it uses, and for what. */
  work?: Work;
  /** Shared with the other runs in the same lane. */
  connections?: Connections;
}

/** The network as a probe sees it. */
export interface ScanNetwork {
  dns: Resolver;
  /**
   * Whether the target accepts a connection on the port, which is then closed with nothing sent. By default the
   * time-out follows the round trips of the run's earlier knocks. A fault on this machine's side is thrown.
   */
  knock(port: number, timeout?: number): Promise<PortState>;
  /** The same for up to `mostKnocks` ports, which wait for their turn together. That wait costs more than a knock. */
  knockTogether(ports: readonly number[], timeout?: number): Promise<PortState[]>;
  mostKnocks: number;
  /** Sends the target one UDP datagram, and gives its first reply. Undefined when it stays silent. It times out as `knock` does. */
  ask(port: number, message: Uint8Array, timeout?: number): Promise<Buffer | undefined>;
  connect(port: number, timeout?: number): Promise<Conversation>;
  /** Starts TLS on a connection, under the customer's name if the target has one. */
  startTls(plain: Conversation, options?: TlsOptions): Promise<Conversation & { socket: TLSSocket }>;
  isSignedByTrustedRoot: (certificate: X509Certificate) => boolean;
  /** Requests to the target, by its name or its address. */
  http: HttpClient;
  pipelined: PipelinedClient;
  /** How many requests may be pipelined, so that they are no great burst at this pace. */
  mostPipelined: number;
  /** Tells the pacer that the target is losing packets. */
  backOff(): void;
  /** For hosts beside the target, such as a CRL's, a WHOIS server or an origin's proxy. They are not scanned, so TLS is verified. */
  elsewhere: { http: HttpClient; connect(host: string, port: number): Promise<Conversation> };
  /** For the data sources that the operator trusts. */
  fetch: Fetch;
}

export interface Shared {
  transport: Transport;
  dns: Resolver;
  secure: Secure;
  isSignedByTrustedRoot: ScanNetwork['isSignedByTrustedRoot'];
  pacerOf(address: string): Pacer;
  /** The operator's cap on all addresses together. */
  overall?: Throttle;
  budgets: Budgets;
  turnstile: Turnstile;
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
  const { transport, dns, secure, userAgent, budgets, turnstile } = shared;
  const { signal, pace, work = ANYONE, connections = createConnections(() => false) } = grant;
  // The guard judges other hosts only when it connects, so no later run inherits these.
  const toElsewhere = createConnections(() => false);
  const sockets = new Set<Socket>();
  const ports = new WeakMap<Conversation, number>();
  setMaxListeners(0, signal);
  signal.addEventListener('abort', () => {
    for (const socket of sockets) socket.destroy();
    for (const pool of [connections, toElsewhere]) pool.endRun(signal);
  });

  const roundTrips = measureRoundTrips();
  let admitted: { address: string; blocked: AddressRules['blocked'] } | undefined;

  /** The verdict is kept until the block list changes, since judging an address costs more than a knock. */
  function guard(address: string): void {
    const rules = shared.rulesFor(grant);
    if (admitted?.address === address && admitted.blocked === rules.blocked) return;
    const refusal = refusalOf(address, rules);
    if (refusal) throw new Forbidden(refusal);
    admitted = { address, blocked: rules.blocked };
  }

  const ownPacer = grant.target && shared.pacerOf(grant.target.address);
  const pacerOf = (address: string): Pacer =>
    ownPacer && address === grant.target?.address ? ownPacer : shared.pacerOf(address);

  /** Every socket of a scan passes here first. The result must be called when the socket is done with. */
  async function admit(address: string, effort: 'knock' | 'connection', count = 1): Promise<() => void> {
    guard(address);
    const release = await (effort === 'knock' ? budgets.knocks : budgets.conversations).take(count);
    try {
      await turnstile(work, effort, count);
      signal.throwIfAborted();
      if (shared.overall) await shared.overall.turn(count);
      await pacerOf(address).turn('connections', pace, signal, count);
      signal.throwIfAborted();
      guard(address);
      return release;
    } catch (error) {
      release();
      throw error;
    }
  }

  async function open(address: string, port: number, timeout?: number): Promise<Socket> {
    const release = await admit(address, 'connection');
    let socket: Socket;
    try {
      socket = await dial(transport, { address, port }, timeout);
    } catch (error) {
      release();
      throw error;
    }
    sockets.add(socket.once('close', release).once('close', () => sockets.delete(socket)));
    if (signal.aborted) socket.destroy();
    signal.throwIfAborted();
    return socket;
  }

  async function knockTogether(numbers: readonly number[], timeout?: number): Promise<PortState[]> {
    const { address } = requireTarget(grant);
    for (const port of numbers) requireTarget(grant, port);
    const release = await admit(address, 'knock', numbers.length);
    return portStatesOf(address, numbers, { knock: transport.knock, roundTrips, timeout }).finally(release);
  }

  const openTarget = async (port: number, timeout?: number): Promise<Socket> =>
    open(requireTarget(grant, port).address, port, timeout);
  const backOff = (pause?: number): void => pacerOf(requireTarget(grant).address).backOff(pause);

  const routeElsewhere: Route = async (host, port) => {
    refuseWritesToPrinters(port);
    const addresses = await allowedAddresses(host, (name) => dns.addresses(name), shared.rulesFor(grant));
    return dialFirst(addresses, (address) => open(address, port));
  };

  const lender =
    (
      pool: Connections,
      route: Route,
      addressOf: (url: URL) => string,
      startTls: (plain: Socket, host: string, version: HttpVersion) => Promise<Socket>,
    ) =>
    (url: URL, version: HttpVersion): Promise<Loan> =>
      pool.borrow(
        { server: `${addressOf(url)} ${portOf(url)}`, origin: `${version} ${url.origin}` },
        signal,
        async () => {
          const [host, isTls] = [hostOf(url), url.protocol === 'https:'];
          if (isTls) await turnstile(work, 'handshake');
          const plain = await route(host, portOf(url));
          const socket = isTls ? await startTls(plain, host, version) : plain;
          signal.throwIfAborted();
          sockets.delete(plain);
          return socket;
        },
      );

  return {
    dns,
    backOff,
    isSignedByTrustedRoot: shared.isSignedByTrustedRoot,

    knock: async (port, timeout) => (await knockTogether([port], timeout))[0] ?? 'silent',
    knockTogether,
    mostKnocks: pace === 'gentle' ? 1 : MOST_KNOCKS,

    async ask(port, message, timeout) {
      const { address, ports: allowed } = requireTarget(grant);
      if (allowed === 'web') throw new Forbidden(`Only the web ports of ${address} may be checked`);
      refuseWritesToPrinters(port);
      const release = await admit(address, 'connection');
      try {
        const socket = transport.connectUdp({ address, port });
        return await exchangeDatagram(socket, message, { timeout: timeout ?? roundTrips.timeout(), signal });
      } finally {
        release();
      }
    },

    async connect(port, timeout) {
      const conversation = converse(await openTarget(port, timeout), () => refuseWritesToPrinters(port));
      ports.set(conversation, port);
      return conversation;
    },

    async startTls(plain, options) {
      refuseWritesToPrinters(ports.get(plain) ?? 0);
      await turnstile(work, 'handshake');
      const socket = await secure(plain.socket, { host: grant.target?.name, ...options });
      return Object.assign(converse(socket), { socket });
    },

    mostPipelined: pace === 'gentle' ? 1 : MOST_PIPELINED,
    ...createHttpClient({
      userAgent,
      borrow: lender(
        connections,
        (_, port) => openTarget(port),
        () => requireTarget(grant).address,
        (plain, host, version) => secure(plain, { host, ALPNProtocols: [version], ignoresTrust: true }),
      ),
      async beforeRequest(url, { method, isDocumentedRead }, count) {
        const { address, name, ports: allowed } = requireTarget(grant, portOf(url));
        refuseWritesToPrinters(portOf(url));
        const host = hostOf(url);
        if (host !== name && (host !== address || allowed === 'web'))
          throw new Forbidden(`${host} is not being scanned here`);
        if (method === 'POST' && !isDocumentedRead) throw new Forbidden('A scan only reads');
        await pacerOf(address).turn('requests', pace, signal, count);
        await turnstile(work, count > 1 ? 'pipeline' : 'request');
        // An open connection would otherwise outlast a new entry on the block list.
        guard(address);
      },
      onResponse(response) {
        if (response.status === 429) backOff(pauseAskedBy(response));
      },
    }),

    elsewhere: {
      http: createHttpClient({
        userAgent,
        borrow: lender(toElsewhere, routeElsewhere, hostOf, (plain, host) => verifiedTls(transport, plain, host)),
      }).http,
      connect: async (host, port) => converse(await routeElsewhere(host, port)),
    },

    fetch: (url, init) => shared.fetch(url, { ...init, signal: AbortSignal.any([signal, init?.signal ?? signal]) }),
  };
}
