// An API or a worker with the product's own timing. It asks the test where each connection goes, so all share one practice network.
import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import { startApi } from '@foreshore/api';
import { openRuntime, readSettings } from '@foreshore/runtime';
import { startWorker } from '@foreshore/worker';
import { exitAfter, withLifetime } from '../../apps/cli/src/lifetime.ts';
import { dialler } from '../../packages/lab/src/dialler.ts';
import { channelOn } from './channel.ts';

const { role, environment, nameServers, authorities } = JSON.parse(process.argv[2]);
const hoard = [];
let hoarding;
let runtime;

function takeEveryDescriptor() {
  try {
    for (;;) hoard.push(openSync(devNull, 'r'));
  } catch (error) {
    if (error.code !== 'EMFILE') throw error;
  }
}

const ask = channelOn(process, {
  metrics: () => runtime.metrics.registry.getMetricsAsJSON(),
  hoardDescriptors() {
    takeEveryDescriptor();
    hoarding = setInterval(takeEveryDescriptor, 1);
  },
  freeDescriptors() {
    clearInterval(hoarding);
    for (const descriptor of hoard.splice(0)) closeSync(descriptor);
  },
});

await exitAfter(() =>
  withLifetime(async (lifetime) => {
    runtime = await openRuntime(readSettings(environment), {
      nameServers,
      authorities,
      lookup: (host) => ask('lookup', host),
      ownAddresses: () => Promise.resolve([]),
      ...dialler((protocol, to) => ask('route', protocol, to)),
    });
    lifetime.onStop(() => runtime.close());
    const service = await (role === 'api' ? startApi(runtime) : startWorker(runtime));
    lifetime.onStop(() => service.stop());
    await ask('ready', service.port);
    await lifetime.stopAsked;
  }),
);
