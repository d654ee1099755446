import { probes } from '../../packages/scanner/src/probes/index.ts';

const NEEDED =
  /^(dns-records|www-prefix|common-ports|service|home-page|page-scripts|product-versions|site-paths|community-templates)$/;

/** Only the probes that lead to a host's software. */
export const catalogue = { probes: probes.filter(({ id }) => NEEDED.test(id)) };
