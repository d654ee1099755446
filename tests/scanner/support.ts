import { LAB_NETWORKS, startLab } from '@foreshore/lab';
import { createNetwork } from '@foreshore/network';
import { checks, createScanner, interpreters, probes } from '@foreshore/scanner';
import { scanJob } from '@foreshore/shared/scanning/job';
import { scanReport } from '@foreshore/shared/scanning/report';
import { test as base, expect } from 'vitest';

const POLICY = { allowedNetworks: LAB_NETWORKS, integrationNetworks: [], userAgent: 'Tester/1' };
export const TERMS = {
  tenantId: 'acme',
  pace: 'fast',
  mayScanAllowedNetworks: true,
  verifiedDomains: ['acme.example'],
};

export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern
  async lab({}, provide) {
    const lab = await startLab();
    await provide(lab);
    lab.close();
  },
});

const nothing = async () => undefined;
const overTheWire = (value) => JSON.parse(JSON.stringify(value));

export const assetOf = (type, value) => ({ id: value, type, value, isRoot: false, access: 'full' });

/** The parts of a job for acme.example on one port of a host. */
export const siteOn = ({ address }, port = 80) => ({
  asset: assetOf('domain', 'acme.example'),
  target: `${address}:${port}`,
  address,
  site: { port, isTls: port === 443, service: 'http' },
});

/** A scanner with no database. Every job and report passes through JSON and its schema, and must lose nothing by it. */
export function scannerOn(lab, { reference = {}, secondLookAfter = 10, threads } = {}) {
  const network = createNetwork(lab.transport, POLICY);
  const { scan, close } = createScanner({
    probes,
    interpreters,
    checks,
    network,
    threads,
    browser: { CHROMIUM_SANDBOX: true },
    reference: {
      recog: nothing,
      retire: nothing,
      popularLabels: nothing,
      builds: nothing,
      templates: async () => [],
      ...reference,
    },
    secondLookAfter,
  });

  async function scanOverTheWire(probe, parts, run) {
    const root = { type: 'domain', value: 'acme.example' };
    const job = {
      probe,
      target: '',
      address: null,
      ports: 'all',
      site: null,
      root,
      terms: TERMS,
      wasOpen: true,
      ...parts,
    };
    const received = scanJob.parse(overTheWire(job));
    expect(received).toEqual(job);
    const report = await scan(received, run);
    expect(scanReport.parse(overTheWire(report))).toEqual(report);
    return report;
  }
  return Object.assign(scanOverTheWire, { network, close });
}

export const checksIn = ({ checks: results }, wanted) =>
  Object.keys(results).filter((id) => results[id].state === wanted);

export const factsIn = ({ facts }, wanted) => facts.filter(({ kind }) => kind === wanted);
