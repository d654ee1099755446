import type { Socket } from 'node:net';
import { seconds } from '@foreshore/shared/time';

/** How long a connection that no probe is using waits for the next one, and how many may. */
const SPARE_LIFE = seconds(40);
const MAX_SPARE = 32;

/** A small device may serve one connection at a time. Until a port has served two, a spare one waits only this long. */
const BRIEF_LIFE = seconds(0.5);

/** A further connection costs a handshake, so a request waits this long for one that is busy. */
const PATIENCE = seconds(0.05);

interface Site {
  server: string;
  /** With the run that used each last. A spare one has none. */
  idle: Map<Socket, AbortSignal | undefined>;
  /** How many are in use or being opened. */
  busy: number;
  waiting: Set<() => void>;
}

export interface Loan {
  socket: Socket;
  isReused: boolean;
  giveBack: (isReusable: boolean) => void;
}

/** Open HTTP connections. The probes of a site share them, which saves most of its handshakes. */
export interface Connections {
  /** A connection to a server's port, under one origin, for one request of a run. `open` makes one if none is to be had. */
  borrow(to: { server: string; origin: string }, run: AbortSignal, open: () => Promise<Socket>): Promise<Loan>;
  /** Closes the connections that a run has in use. Those that it left idle become spare. */
  endRun(run: AbortSignal): void;
  close(): void;
}

/** `hasRoom` says whether the process can afford to keep a spare socket. */
export function createConnections(hasRoom: () => boolean): Connections {
  const sites = new Map<string, Site>();
  const lent = new Map<Socket, AbortSignal>();
  const spare = new Map<Socket, NodeJS.Timeout>();
  const servingMany = new Set<string>();
  let isClosed = false;

  function takeIdle({ idle }: Site): Socket | undefined {
    for (const socket of idle.keys()) {
      idle.delete(socket);
      clearTimeout(spare.get(socket));
      spare.delete(socket);
      if (socket.readable && socket.writable) return socket;
      socket.destroy();
    }
    return undefined;
  }

  function untilReturned({ waiting }: Site): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resume, PATIENCE);
      function resume(): void {
        clearTimeout(timer);
        waiting.delete(resume);
        resolve();
      }
      waiting.add(resume);
    });
  }

  function adopt({ idle }: Site, socket: Socket): Socket {
    // What a server says unasked would be taken for the next reply.
    socket.on('data', () => idle.has(socket) && socket.destroy());
    return socket.once('close', () => {
      idle.delete(socket);
      clearTimeout(spare.get(socket));
      spare.delete(socket);
    });
  }

  function makeSpare({ idle, server }: Site, socket: Socket): void {
    if (isClosed || spare.size >= MAX_SPARE || !hasRoom()) return void socket.destroy();
    idle.set(socket, undefined);
    const keepFor = (life: number, then: () => void): void => void spare.set(socket, setTimeout(then, life).unref());
    const close = (): void => void socket.destroy();
    keepFor(BRIEF_LIFE, () => (servingMany.has(server) ? keepFor(SPARE_LIFE, close) : close()));
  }

  function keepIdle({ idle, server }: Site, socket: Socket, run: AbortSignal): void {
    if (!servingMany.has(server) && [...sites.values()].some((site) => site.server === server && site.idle.size > 0))
      servingMany.add(server);
    idle.set(socket, run);
  }

  function release(site: Site): void {
    site.busy--;
    const [next] = site.waiting;
    next?.();
  }

  return {
    async borrow({ server, origin }, run, open) {
      const key = `${server} ${origin}`;
      const known = sites.get(key);
      if (known?.busy && known.idle.size === 0) await untilReturned(known);
      run.throwIfAborted();

      const site = sites.get(key) ?? { server, idle: new Map(), busy: 0, waiting: new Set() };
      sites.set(key, site);
      const reused = takeIdle(site);
      site.busy++;
      try {
        const socket = reused ?? adopt(site, await open());
        lent.set(socket, run);
        const giveBack = (isReusable: boolean): void => {
          lent.delete(socket);
          if (isReusable && !run.aborted && !socket.destroyed) keepIdle(site, socket, run);
          else socket.destroy();
          release(site);
        };
        return { socket, isReused: reused !== undefined, giveBack };
      } catch (error) {
        release(site);
        throw error;
      }
    },

    endRun(run) {
      for (const [socket, borrower] of lent) if (borrower === run) socket.destroy();
      for (const [key, site] of sites) {
        for (const [socket, user] of site.idle) if (user === run) makeSpare(site, socket);
        if (site.idle.size + site.busy + site.waiting.size === 0) sites.delete(key);
      }
    },

    close() {
      isClosed = true;
      for (const socket of spare.keys()) socket.destroy();
    },
  };
}
