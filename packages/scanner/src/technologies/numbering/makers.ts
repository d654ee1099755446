import {
  counted,
  type Numbering,
  numbersIn,
  patchedInPlace,
  placeBuild,
  type Span,
  startingWith,
} from './numbering.ts';

/** NVD's `2021-update5` is the product's `2021.0.5`. */
export const COLDFUSION = counted(3, (text) => {
  const [, release, update] = /^(\d+(?:\.\d+){0,3})(?:[- ]update[_ ]?(\d+))?$/i.exec(text) ?? [];
  if (!release) return undefined;
  const [major = 0, minor = 0] = numbersIn(release);
  return update ? [major, minor, Number(update)] : numbersIn(release);
});

const ivantiReleases = counted(4, (text) =>
  /^\d+\.\d+(?:[- ]?r\d+(?:\.\d+)?)?$/i.test(text) ? numbersIn(text) : undefined,
);

/** Source: Mandiant's report on CVE-2025-0282, and Metasploit's module for CVE-2025-22457. */
const IVANTI_BUILDS = Object.entries({
  2615: '22.7R2.0',
  3191: '22.7R2.1',
  3221: '22.7R2.2',
  3431: '22.7R2.3',
  3597: '22.7R2.4',
  3981: '22.7R2.6',
}).map(([build, release]): [number, Span] => [Number(build), startingWith(numbersIn(release))]);

/** The product's `22.7.2.3597` is build 3597 of 22.7R2, which NVD calls `22.7-r2.4`. */
export const CONNECT_SECURE: Numbering = {
  releaseParts: 3,
  spanOf(text, isLine) {
    const [, release, build] = /^(\d+\.\d+\.\d+)\.(\d{3,})$/.exec(text) ?? [];
    return release
      ? placeBuild(Number(build), startingWith(numbersIn(release)), IVANTI_BUILDS)
      : ivantiReleases.spanOf(text, isLine);
  },
};

/** The certified editions stay on one build, and count their patches from 100. Source: Fox-IT's citrix-netscaler-triage. */
export const NETSCALER: Numbering = {
  ...counted(4),
  editionOf: ([major, minor, build, patch = 0]) =>
    ['12.1-55', '13.1-37'].includes(`${major}.${minor}-${build}`) && patch >= 100 ? 'fips' : 'standard',
};

/** NVD writes `6.5.4.15-116n` and `7.0.1-5035`. The device adds a revision, as in `7.1.3-7015-R6965`. */
export const SONICOS: Numbering = {
  ...counted(5, (text) => numbersIn(text.replace(/-R\d+$/i, ''))),
  hasGenerations: true,
};

/** Since 2018 a release has two names: 15.0 is 2023.0. */
export const MOVEIT = counted(3, (text) =>
  numbersIn(text).map((number, index) => (index === 0 && number >= 10 && number < 100 ? number + 2008 : number)),
);

/** NVD adds the day of the build, as in `5.1.0.2348-build_20230325`. */
export const QTS: Numbering = { ...counted(4, (text) => numbersIn(text.replace(/[- ]build.*/i, ''))), releaseParts: 3 };

/** NVD writes both 7.5 and 7.50. */
export const NETWEAVER = patchedInPlace(counted(2, (text) => numbersIn(text.replace(/^\d\.\d$/, '$&0'))));

const hotfixes = counted(4);

/** The fourth number of `15.4.2.157` is a build, which does not say whether it is NVD's `15.4.2-hotfix1`. */
export const SERV_U: Numbering = {
  releaseParts: 3,
  spanOf: (text, isLine) =>
    /^\d+(?:\.\d+){3}$/.test(text) ? startingWith(numbersIn(text).slice(0, 3)) : hotfixes.spanOf(text, isLine),
};

export const ZIMBRA: Numbering = { ...counted(4), releaseParts: 3 };
