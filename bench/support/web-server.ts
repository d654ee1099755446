import { spawn } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createAuthority } from '@foreshore/lab';
import type { Company } from './company.ts';
import { until } from './measure.ts';

/** Debian keeps it off an ordinary user's PATH. */
export const NGINX = existsSync('/usr/sbin/nginx') ? '/usr/sbin/nginx' : 'nginx';

const TEMPORARY_PATHS = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];

const STATUS = '127.0.0.1:3001';

const configuration = `
  daemon off; master_process off; pid nginx.pid;
  events { worker_connections 8192; }
  http {
    access_log off;
    ${TEMPORARY_PATHS.map((use) => `${use}_temp_path ${use};`).join(' ')}
    server {
      listen 80 backlog=4096; listen 443 ssl backlog=4096;
      ssl_protocols TLSv1.2 TLSv1.3; ssl_ciphers ECDHE+AESGCM; ssl_certificate site.pem; ssl_certificate_key site.pem;
      default_type text/html;
      location = / { return 200 '<!doctype html><title>Shop</title>'; }
      location / { return 404; }
    }
    server { listen ${STATUS}; location / { stub_status; } }
  }`;

/** What the web server has counted since it started. */
export async function servedSoFar(): Promise<{ connections: number; requests: number }> {
  const status = await (await fetch(`http://${STATUS}`)).text();
  const [, connections, requests] = /(\d+) \d+ (\d+)/.exec(status) ?? [];
  return { connections: Number(connections), requests: Number(requests) };
}

/** Serves every site of the companies until the namespace ends. Returns the file of their certificate authority. */
export async function startWebServer(folder: string, companies: Company[]): Promise<string> {
  const authority = await createAuthority();
  const { cert, key } = await authority.issue({ names: companies.map(({ root }) => `*.${root}`) });
  writeFileSync(join(folder, 'authority.pem'), authority.certificate.toString('pem'));
  writeFileSync(join(folder, 'site.pem'), `${cert}\n${key}`);
  writeFileSync(join(folder, 'nginx.conf'), configuration);

  const server = spawn(NGINX, ['-e', 'stderr', '-p', folder, '-c', 'nginx.conf'], { stdio: 'inherit' });
  server.unref();
  await until(() => Promise.resolve(server.exitCode !== null || existsSync(join(folder, 'nginx.pid'))));
  if (server.exitCode !== null) throw new Error('nginx did not start');
  return join(folder, 'authority.pem');
}
