import type { Transaction } from '@foreshore/db';
import { type Backports, backportsIn, type Fix, type Shipment } from './backports.ts';
import { DISTRIBUTIONS, supportedReleases } from './distributions.ts';
import type { Cycle } from './lifecycle.ts';
import { isBackporter } from './platforms.ts';
import { SHIPPED } from './shipped.ts';
import type { Build, Product } from './software.ts';
import { compareVersions, numbersOf } from './versions.ts';

/** The distribution that made a build. */
export interface Builder {
  name: string;
  /** Why a build that does not name the distribution is taken for its own. */
  assumption?: string;
  backports: Backports;
  /** A release that is still supported ships this version, and still fixes it. */
  isMaintained: boolean;
}

const lineOf = (version: string): string => numbersOf(version).slice(0, 2).join('.');

/** Whether a build that names no builder could still be a distribution's. A third party's package shows only the system. */
export const mayBePackaged = (product: Product, { distribution, os }: Omit<Build, 'version'>): boolean =>
  distribution === undefined && os === undefined && product.package !== undefined;

/** Returns how to tell which distribution made a build of a product, if any did. */
export async function buildersFor(
  db: Transaction,
  product: Product,
  fixes: (Fix & { distribution: string })[],
  now: Date,
): Promise<(build: Build) => Builder | undefined> {
  const lifecycles = await db.$queryRaw<{ name: string; cycles: Cycle[] }[]>`
    SELECT name, cycles FROM product_lifecycles WHERE name = ANY(${DISTRIBUTIONS.map(({ lifecycle }) => lifecycle)}::text[])`;
  const known = DISTRIBUTIONS.map((distribution) => {
    const { name, lifecycle, packaging, rebuilds } = distribution;
    const isSupported = supportedReleases(
      distribution,
      lifecycles.find((row) => row.name === lifecycle)?.cycles ?? [],
      now,
    );
    const own = [name, rebuilds].flatMap((source) => fixes.filter((fix) => fix.distribution === source));
    const { shipments: listed, of } = backportsIn(own, packaging, isSupported);
    const kept = Object.entries(SHIPPED[name] ?? {}).flatMap(([release, versions]): Shipment[] => {
      const version = versions[product.name];
      return version ? [{ release, version }] : [];
    });
    const shipments = [...listed, ...kept];
    const supportedWith = (version: string): Shipment[] =>
      shipments.filter((one) => isSupported(one.release) && compareVersions(one.version, version) === 0);
    return { name, of, shipments, supportedWith };
  });

  function builder(name: string, build: Build, assumption?: string): Builder {
    const { of, supportedWith } = known.find((one) => one.name === name) ?? {
      ...backportsIn([]),
      supportedWith: () => [],
    };
    const backports = of({ ...build, distribution: name }, assumption);
    return {
      name,
      assumption,
      backports,
      isMaintained: supportedWith(build.version).some(({ isRetired }) => !isRetired),
    };
  }

  return (build) => {
    const { distribution, version, os, hostOs } = build;
    if (distribution !== undefined) return builder(distribution, build);

    if (hostOs && isBackporter(hostOs) && mayBePackaged(product, build)) {
      // A line of releases that the host's distribution never shipped came from elsewhere, such as a container.
      const shipments = known.find(({ name }) => name === hostOs)?.shipments ?? [];
      if (shipments.length === 0 || shipments.some((one) => lineOf(one.version) === lineOf(version)))
        return builder(hostOs, build, `Another port shows that the host runs ${hostOs}`);
    }
    if (hostOs === 'Windows' || (os !== undefined && product.package !== undefined)) return undefined;
    const shipper = known.find(({ name, supportedWith }) => (os ?? name) === name && supportedWith(version).length > 0);
    return shipper && builder(shipper.name, build, `${shipper.name} ships this very version`);
  };
}
