import { type Cycle, stillSupported } from './lifecycle.ts';
import { APK, DEB, type Packaging, RPM } from './packaging.ts';

export interface Distribution {
  /** As banners and OSV spell it. */
  name: string;
  /** At endoflife.date. */
  lifecycle: string;
  packaging: Packaging;
  /** For how many years a release gets fixes free of charge, where that outlasts the end that endoflife.date gives. */
  yearsOfSupport?: number;
  /** The distribution whose packages it builds again. That one's fixes count too, since its own errata leave many out. */
  rebuilds?: string;
}

/** Those whose fixes are known. A version that several of them ship is taken for the first one's. */
export const DISTRIBUTIONS: readonly Distribution[] = [
  { name: 'Debian', lifecycle: 'debian', packaging: DEB, yearsOfSupport: 5 },
  { name: 'Ubuntu', lifecycle: 'ubuntu', packaging: DEB },
  { name: 'Red Hat', lifecycle: 'rhel', packaging: RPM },
  { name: 'AlmaLinux', lifecycle: 'almalinux', packaging: RPM, rebuilds: 'Red Hat' },
  { name: 'Rocky Linux', lifecycle: 'rocky-linux', packaging: RPM, rebuilds: 'Red Hat' },
  { name: 'Alpine', lifecycle: 'alpine-linux', packaging: APK },
];

/** Returns how to tell whether a release is supported. Until the distribution's releases are known, all count as such. */
export function supportedReleases(
  { yearsOfSupport }: Distribution,
  cycles: readonly Cycle[],
  now: Date,
): (release: string) => boolean {
  const isInItsYears = ({ releaseDate }: Cycle): boolean => {
    if (!yearsOfSupport || !releaseDate) return false;
    const end = new Date(releaseDate);
    return end.setUTCFullYear(end.getUTCFullYear() + yearsOfSupport) > now.getTime();
  };
  const supported = [...stillSupported(cycles, now), ...cycles.filter(isInItsYears)];
  return (release) => cycles.length === 0 || supported.some(({ name }) => name === release);
}
