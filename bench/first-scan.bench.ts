import type { Company } from './support/company.ts';
import { report, timed, until } from './support/measure.ts';
import { withProduct } from './support/product.ts';
import { withSealedNetwork } from './support/sealed.ts';

const company: Company = { root: 'large.example', names: Number(process.env.BENCH_NAMES ?? 1000), block: 1 };

await withSealedNetwork([company], (network) =>
  withProduct(network, {}, async (product) => {
    const customer = await product.addCustomer('domain', company.root);
    const first = await product.costOf(() =>
      Promise.all([
        timed(`first scan of ${company.names} names`, () => customer.scan()),
        timed('first assets listed', () => until(async () => (await customer.count('/assets?isRoot=false')) > 0)),
      ]),
    );
    report('names found', await customer.count('/assets?isRoot=false&assetType=domain'), '');
    report('open ports found', await customer.count('/assets?assetType=port'), '');
    report('issues', await customer.count('/vulnerabilities'), '');

    const again = await product.costOf(() => timed('rescan with nothing changed', () => customer.scan()));
    report("share of the first scan's processor time", Math.round((100 * again) / first), '%');
    report('issues', await customer.count('/vulnerabilities'), '');
    report("the worker's peak memory", product.workerPeak(), 'MB');
  }),
);
