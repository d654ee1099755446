import { timed, until } from './support/measure.ts';
import { withProduct } from './support/product.ts';
import { withSealedNetwork } from './support/sealed.ts';

const large = { root: 'large.example', names: 1000, block: 1 };
const small = ['first', 'second', 'third'].map((name, index) => ({
  root: `${name}.example`,
  names: 10,
  block: 10 + index,
}));

await withSealedNetwork([large, ...small], (network) =>
  withProduct(network, {}, async (product) => {
    const [warming, alone, beside] = await Promise.all(small.map(({ root }) => product.addCustomer('domain', root)));
    await warming?.scan();
    await timed('10 names, alone', async () => alone?.scan());

    const other = await product.addCustomer('domain', large.root);
    await other.start();
    await until(async () => (await other.count('/assets?assetType=port')) > 0);
    await timed(`10 names, while another tenant's ${large.names} are scanned`, async () => beside?.scan());
  }),
);
