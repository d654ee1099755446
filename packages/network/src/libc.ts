import { createRequire } from 'node:module';
import type * as Koffi from 'koffi';

/** The processors on which Linux has the constants below. */
const PROCESSORS = new Set(['x64', 'arm64']);

export const AF_INET = 2;
export const AF_INET6 = 10;
/** SOCK_STREAM, SOCK_NONBLOCK and SOCK_CLOEXEC. */
export const NON_BLOCKING_STREAM = 1 | 0o4000 | 0o2_000_000;
export const SOL_SOCKET = 1;
export const SO_ERROR = 4;
export const POLLOUT = 4;

/** The C library's own calls. Each gives -1 when it fails, and `errno` then says why. */
export interface Libc {
  socket(family: number, type: number, protocol: number): number;
  connect(descriptor: number, address: Buffer, length: number): number;
  poll(entries: Int32Array, count: number, timeout: number): number;
  getsockopt(descriptor: number, level: number, option: number, value: Int32Array, length: Int32Array): number;
  getsockname(descriptor: number, address: Buffer, length: Int32Array): number;
  close(descriptor: number): number;
  errno(): number;
}

/** Undefined on other systems, and where koffi's binary, an optional dependency, was not installed. */
export function loadLibc(): Libc | undefined {
  if (process.platform !== 'linux' || !PROCESSORS.has(process.arch)) return undefined;
  try {
    const koffi = createRequire(import.meta.url)('koffi') as typeof Koffi;
    const library = koffi.load(null);
    return {
      socket: library.func('int socket(int, int, int)'),
      connect: library.func('int connect(int, void *, unsigned int)'),
      poll: library.func('int poll(void *, unsigned long, int)'),
      getsockopt: library.func('int getsockopt(int, int, int, void *, void *)'),
      getsockname: library.func('int getsockname(int, void *, void *)'),
      close: library.func('int close(int)'),
      errno: () => koffi.errno(),
    };
  } catch {
    return undefined;
  }
}
