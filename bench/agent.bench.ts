import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Company } from './support/company.ts';
import { report, until } from './support/measure.ts';
import { withChildren } from './support/processor-time.ts';
import { COMMAND, type Customer, withProduct } from './support/product.ts';
import { type SealedNetwork, withSealedNetwork } from './support/sealed.ts';

const company: Company = { root: 'large.example', names: Number(process.env.BENCH_NAMES ?? 1000), block: 1 };

/** Starts the built `foreshore agent`, and gives it the customer's roots. Returns how to stop it. */
async function addAgent({ call, rootIds }: Customer, { authority }: SealedNetwork): Promise<() => Promise<unknown>> {
  const { id, token } = (await call<{ id: string; token: string }>('POST', '/operator/locations', { name: 'Bench' }))
    .data;
  const env = {
    FORESHORE_URL: 'http://127.0.0.1:3000',
    FORESHORE_AGENT_TOKEN: token,
    NODE_EXTRA_CA_CERTS: authority,
    LOG_LEVEL: 'warn',
  };
  const flags = process.execArgv.filter((flag) => /^--(cpu|heap)-prof/.test(flag));
  const agent = spawn(process.execPath, [...flags, COMMAND, 'agent'], { env, stdio: 'inherit' });
  const ended = once(agent, 'exit');
  await until(async () => (await call<{ state: string }[]>('GET', '/locations')).data[0]?.state === 'online');
  for (const rootId of rootIds) await call('PUT', `/assets/${rootId}`, { locationId: id });
  const atStart = withChildren(String(agent.pid));
  return () => {
    report("the agent's processor time, on top of that", withChildren(String(agent.pid)) - atStart, 's');
    agent.kill();
    return ended;
  };
}

/** How many seconds the first scan takes, on a new installation. */
async function firstScan(network: SealedNetwork, by: 'a worker' | 'an agent'): Promise<number> {
  let seconds = 0;
  await withProduct(network, {}, async (product) => {
    const customer = await product.addCustomer('domain', company.root);
    const stopAgent = by === 'an agent' ? await addAgent(customer, network) : undefined;
    await product.costOf(async () => {
      const began = performance.now();
      await customer.scan();
      seconds = (performance.now() - began) / 1000;
      report(`first scan of ${company.names} names by ${by}`, seconds, 's');
    });
    await stopAgent?.();
    report('issues', await customer.count('/vulnerabilities'), '');
  });
  return seconds;
}

await withSealedNetwork([company], async (network) => {
  const local = await firstScan(network, 'a worker');
  const remote = await firstScan(network, 'an agent');
  report("the agent's share of the worker's time", Math.round((100 * remote) / local), '%');
});
