import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addressesOf, sitesOf } from './support/company.ts';
import { report } from './support/measure.ts';
import { timePeer } from './support/peers.ts';
import { withSealedNetwork } from './support/sealed.ts';

const company = { root: 'large.example', names: 1000, block: 1 };

await withSealedNetwork([company], ({ folder }) => {
  const addresses = addressesOf(company);
  const sites = join(folder, 'sites.txt');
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
  const total = times.reduce((sum, seconds) => sum + seconds, 0);
  if (times.length === 3) report('one after another', total, 's');
});
