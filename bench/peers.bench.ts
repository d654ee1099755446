import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addressesOf, sitesOf } from './support/company.ts';
import { report } from './support/measure.ts';
import { timePeer } from './support/peers.ts';
import { withProduct } from './support/product.ts';
import { withSealedNetwork } from './support/sealed.ts';

const company = { root: 'large.example', names: 1000, block: 1 };

await withSealedNetwork([company], async (network) => {
  const addresses = addressesOf(company);
  const sites = join(network.folder, 'sites.txt');
  writeFileSync(
    sites,
    sitesOf(company)
      .map(({ name }) => `https://${name}/\n`)
      .join(''),
  );
  const times = [
    timePeer('nmap', ['-sV', '-T4', ...addresses]),
    timePeer('whatweb', ['-a1', '-i', sites]),
    timePeer('sslscan', ...addresses.map((address) => [address])),
  ].filter((seconds) => seconds !== undefined);
  if (times.length < 3) return;
  const total = times.reduce((sum, seconds) => sum + seconds, 0);
  report('one after another', total, 's');

  await withProduct(network, {}, async (product) => {
    const customer = await product.addCustomer('domain', company.root);
    const began = performance.now();
    await customer.scan();
    const seconds = (performance.now() - began) / 1000;
    report("Foreshore's first scan", seconds, 's');
    report('its share of their time', (100 * seconds) / total, '%');
  });
});
