import dgram from 'node:dgram';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import net, { type AddressInfo } from 'node:net';
import tls from 'node:tls';
import type { Authority, CertificateOptions, IssuedCertificate } from './authority.ts';
import { serve, type Site } from './web.ts';

export const LOOPBACK = '127.0.0.1';

interface Secured {
  /** A certificate, or how to issue one. By default a valid one for the host's names. */
  certificate?: Partial<CertificateOptions> | IssuedCertificate;
  tls?: tls.TlsOptions;
}

type OnPort<T> = T & { port?: number };

/** A server on a loopback port, which is known once it listens. */
interface Listener {
  loopbackPort: Promise<number>;
  close(): void;
}

/** A machine of the practice network. Its methods start real servers, and return the host so that they chain. */
export class Host {
  readonly address: string;
  readonly names: string[] = [];
  /** The port of every connection or datagram socket that was opened to it, answered or not. */
  readonly contacts: number[] = [];
  readonly requests: { method: string; url: string; headers: http.IncomingHttpHeaders }[] = [];
  /** What a port with no server does. */
  closedPorts: 'refuse' | 'drop' | 'accept' = 'refuse';
  /** Decides whether one attempt to connect is lost. */
  loses: (port: number) => boolean = () => false;

  readonly #authority: Authority;
  readonly #tcp = new Map<number, Listener>();
  readonly #udp = new Map<number, Listener>();

  constructor(address: string, authority: Authority) {
    this.address = address;
    this.#authority = authority;
  }

  get connections(): number {
    return this.contacts.length;
  }

  tcp(port: number, onConnection: (socket: net.Socket) => void): this {
    return this.#listen(port, Promise.resolve(net.createServer(onConnection)));
  }

  /** A server that greets and then says nothing more. */
  banner(port: number, greeting: string | Buffer): this {
    return this.tcp(port, (socket) => socket.resume().write(greeting));
  }

  tls(port: number, onConnection: (socket: tls.TLSSocket) => void, options: Secured = {}): this {
    return this.#listen(
      port,
      this.#tlsOptions(options).then((secured) => tls.createServer(secured, onConnection)),
    );
  }

  http(site: OnPort<Site> = {}): this {
    return this.#listen(site.port ?? 80, Promise.resolve(http.createServer(this.#handler('http', site))));
  }

  https(site: OnPort<Site & Secured> = {}): this {
    const server = this.#tlsOptions(site).then((secured) => https.createServer(secured, this.#handler('https', site)));
    return this.#listen(site.port ?? 443, server);
  }

  udp(port: number, answer: (message: Buffer) => Buffer | undefined): this {
    const socket = dgram.createSocket({ type: 'udp4', recvBufferSize: 4 * 1024 * 1024 }).bind(0, LOOPBACK);
    socket.on('message', (message, peer) => {
      const reply = answer(message);
      if (reply) socket.send(reply, peer.port, LOOPBACK);
    });
    this.#udp.get(port)?.close();
    this.#udp.set(port, {
      loopbackPort: once(socket, 'listening').then(() => socket.address().port),
      close: () => socket.close(),
    });
    return this;
  }

  /** Stops the servers on a port, or on all ports. */
  close(port?: number): this {
    for (const listeners of [this.#tcp, this.#udp]) {
      for (const [listening, listener] of listeners) {
        if (port !== undefined && port !== listening) continue;
        listener.close();
        listeners.delete(listening);
      }
    }
    return this;
  }

  /** Drops every packet, until `plugIn`. */
  unplug(): void {
    this.loses = () => true;
  }

  plugIn(): void {
    this.loses = () => false;
  }

  /** For the dialler: where a port of this host really listens. */
  loopbackPortOf(protocol: 'tcp' | 'udp', port: number): Promise<number> | undefined {
    return (protocol === 'tcp' ? this.#tcp : this.#udp).get(port)?.loopbackPort;
  }

  #handler(scheme: string, site: Site): http.RequestListener {
    return (request, response) => {
      const { method = '', url = '', headers } = request;
      this.requests.push({ method, url: `${scheme}://${headers.host}${url}`, headers });
      serve(site, request, response);
    };
  }

  async #tlsOptions({ certificate = {}, tls: options }: Secured): Promise<tls.TlsOptions> {
    const names = this.names.length > 0 ? this.names : ['localhost'];
    return {
      ...('cert' in certificate ? certificate : await this.#authority.issue({ names, ...certificate })),
      ...options,
    };
  }

  #listen(port: number, created: Promise<net.Server>): this {
    const sockets = new Set<net.Socket>();
    const listening = created.then(async (server) => {
      const track = (socket: net.Socket): unknown =>
        sockets.add(socket.on('error', () => {}).on('close', () => sockets.delete(socket)));
      server.prependListener('connection', track).prependListener('secureConnection', track);
      await once(server.listen({ port: 0, host: LOOPBACK, backlog: 4096 }), 'listening');
      return server;
    });
    this.#tcp.get(port)?.close();
    this.#tcp.set(port, {
      loopbackPort: listening.then((server) => (server.address() as AddressInfo).port),
      close() {
        void listening.then((server) => server.close());
        for (const socket of sockets) socket.destroy();
      },
    });
    return this;
  }
}
