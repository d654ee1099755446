import { EventEmitter, once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { queueMail } from '@foreshore/core/delivery/mail';
import { addWebhook } from '@foreshore/core/delivery/webhooks';
import { systemDb } from '@foreshore/db/system';
import { deliverMailJob } from '@foreshore/shared/jobs/mail';
import { deliverJob } from '@foreshore/shared/jobs/notifications';
import { jobHandlers } from '../../apps/worker/src/jobs/index.ts';
import { startJobs } from '../../apps/worker/src/jobs/runner.ts';
import { queueDeliveries } from '../../packages/core/src/delivery/notifications/index.ts';
import { type Crowd, percentile } from './crowd.ts';
import { report } from './measure.ts';

const HANGING = 100;
const SAMPLES = 20;

/** Says "request" when one begins. With `isHanging` it then stays silent; otherwise it ends the connection. */
class Endpoint extends EventEmitter {
  isHanging = false;
  readonly held = new Set<Socket>();

  receive(socket: Socket, reply: string): void {
    this.emit('request');
    if (this.isHanging) this.held.add(socket);
    else socket.end(reply);
  }

  letGo(): void {
    this.isHanging = false;
    for (const socket of this.held) socket.destroy();
  }
}

/** How long one tenant's webhooks and mail take to reach their servers, while another's servers answer and while they hang. */
export async function timeDeliveries({ lab, runtime: given, small, large }: Crowd): Promise<void> {
  const [ofSmall, ofLarge] = [new Endpoint(), new Endpoint()];
  const mailServer = createServer((socket) => {
    socket.on('error', () => {}).write('220 Ready\r\n');
    createInterface(socket)
      .on('error', () => {})
      .on('line', (line) => {
        if (!line.startsWith('RCPT')) socket.write('250 OK\r\n');
        else (line.includes(small.tenantId) ? ofSmall : ofLarge).receive(socket, '550 5.1.1 No such user\r\n');
      });
  }).listen(0, '127.0.0.1');
  await once(mailServer, 'listening');
  const SMTP_URL = `smtp://127.0.0.1:${(mailServer.address() as AddressInfo).port}`;
  const runtime = { ...given, settings: { ...given.settings, SMTP_URL } };

  async function sendersOf(tenantId: string, endpoint: Endpoint): Promise<Record<string, () => Promise<unknown>>> {
    const host = `${tenantId}.hooks.example`;
    lab
      .host(host)
      .tcp(80, (socket) => socket.once('data', () => endpoint.receive(socket, 'HTTP/1.1 204 No Content\r\n\r\n')));
    const { id } = await addWebhook(
      { runtime, tenantId, tenantName: host },
      { kind: 'webhook', url: `http://${host}/`, events: ['issue.opened'] },
    );
    const payload = { type: 'test', timestamp: '', data: { tenant: { id: tenantId, name: host }, items: [] } };
    const message = { channel: 'webhook', recipient: host, webhookId: id, payload } as const;
    return {
      webhook: () =>
        runtime.database.inTenant(tenantId, (db) => queueDeliveries(db, runtime.jobs, [{ title: 'News', message }])),
      mail: () => queueMail(runtime, { tenantId, to: `${tenantId}@mail.example`, subject: 'News', blocks: ['News'] }),
    };
  }
  const [victim, noisy] = [await sendersOf(small.tenantId, ofSmall), await sendersOf(large.tenantId, ofLarge)];

  async function reportTimes(when: string): Promise<void> {
    for (const [kind, send] of Object.entries(victim)) {
      const times: number[] = [];
      while (times.length < SAMPLES) {
        const began = performance.now();
        await Promise.all([once(ofSmall, 'request'), send()]);
        times.push(performance.now() - began);
      }
      report(`until a ${kind} reaches its server, ${when}, p95`, percentile(times, 0.95), 'ms');
    }
  }

  const handlers = jobHandlers.filter(({ name }) => name === deliverJob.name || name === deliverMailJob.name);
  const stopJobs = await startJobs(runtime, handlers);
  try {
    await reportTimes('when all is quiet');
    ofLarge.isHanging = true;
    for (let count = 0; count < HANGING; count++) for (const send of Object.values(noisy)) await send();
    await reportTimes(`while ${HANGING} of each kind hang`);
  } finally {
    const stopped = stopJobs();
    ofLarge.letGo();
    await stopped;
    mailServer.close();
    const { delivery, integration, queuedMail } = systemDb(runtime.database);
    await Promise.all([delivery.deleteMany(), integration.deleteMany(), queuedMail.deleteMany()]);
  }
}
