import { report, timed } from './support/measure.ts';
import { timePeer } from './support/peers.ts';
import { withProduct } from './support/product.ts';
import { withSealedNetwork } from './support/sealed.ts';

const ADDRESSES = Array.from({ length: 10 }, (_, index) => `198.18.1.${index + 1}`);

await withSealedNetwork([{ root: 'company.example', names: 100, block: 1 }], async (network) => {
  await withProduct(network, { SCAN_PACE: 'fast' }, async (product) => {
    const customer = await product.addCustomer('ipv4', ...ADDRESSES);
    await timed('the usual scan of 10 addresses', () => customer.scan());
    await product.costOf(() => timed('the same with all ports', () => customer.scan('all')));
    report('open ports found', await customer.count('/assets?assetType=port'), '');
  });
  timePeer('nmap', ['-n', '-Pn', '-sT', '-T4', '-p-', ...ADDRESSES]);
});
