import type { Socket } from 'node:net';

type Server = (socket: Socket) => void;

/** Answers what matches, as Latin-1, and hangs up on the rest. */
const answering =
  (greeting: string, ...rules: [RegExp, string | Buffer][]): Server =>
  (socket) => {
    socket.write(greeting, 'latin1');
    socket.on('data', (message) => {
      const answer = rules.find(([pattern]) => pattern.test(message.toString('latin1')))?.[1];
      if (answer === undefined) socket.end();
      else socket.write(answer, 'latin1');
    });
  };

function counted(...parts: (string | Buffer)[]): Buffer {
  const bytes = Buffer.concat([Buffer.alloc(4), ...parts.map((part) => Buffer.from(part))]);
  bytes.writeUInt32BE(bytes.length - 4);
  return bytes;
}

const MODERN = [
  'curve25519-sha256,kex-strict-s-v00@openssh.com',
  'ssh-ed25519',
  'aes256-gcm@openssh.com',
  'hmac-sha2-256',
];
export const OLD_ALGORITHMS = [
  'diffie-hellman-group1-sha1',
  'ssh-rsa',
  'aes128-ctr,3des-cbc',
  'hmac-sha2-256,hmac-md5',
];

export function ssh(software: string, [exchange = '', keys = '', ciphers = '', macs = ''] = MODERN): Server {
  const lists = [exchange, keys, ciphers, ciphers, macs, macs, 'none', 'none', '', ''].map((list) => counted(list));
  const offer = counted(Buffer.from([4, 20]), Buffer.alloc(16), ...lists, Buffer.alloc(9));
  return answering(`SSH-2.0-${software}\r\n`, [/^SSH-/, offer]);
}

export const smtp = (name: string, software: string): Server =>
  answering(`220 ${name} ESMTP ${software}\r\n`, [/^EHLO/, `250-${name}\r\n250 SIZE 52428800\r\n`]);

export const ftp = (software: string, isAnonymous: boolean): Server =>
  answering(
    `220 ${software}\r\n`,
    [/^FEAT/, '211-Features\r\n UTF8\r\n211 End\r\n'],
    [/^USER/, '331 Password required\r\n'],
    [/^PASS/, isAnonymous ? '230 Anonymous access granted\r\n' : '530 Login incorrect\r\n'],
  );

const REDIS_INFO = '# Server\r\nredis_version:7.2.4\r\nredis_mode:standalone\r\nos:Linux\r\n';

export const redis = answering(
  '',
  [/^INFO/, `$${REDIS_INFO.length}\r\n${REDIS_INFO}\r\n`],
  [/\n/, '-ERR unknown command\r\n'],
);

export const mariaDb = answering(`J\0\0\0\n5.5.5-10.5.23-MariaDB\0${'\0'.repeat(13)}\xfe\xff`);

export const telnet = answering('\xff\xfb\x01Yard gateway\r\nlogin: ');

export const vnc = answering('RFB 003.008\n', [/^RFB 003.008/, '\x01\x02']);
