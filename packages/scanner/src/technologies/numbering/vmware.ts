import { counted, type Numbering, numbersIn, placeBuild, type Span, startingWith } from './numbering.ts';

/** `7.0-update3k`, `8.0-update_1a`, `6.7-d` and `7.0 U3k` all give an update, and a letter that counts its patches. */
const named = counted(4, (text) => {
  const [, release, update, letter] =
    /^(\d\.\d)(?:(?:[- ]?(?:update|u)[_ ]?|\.)(\d))?-?([a-z])?$/.exec(text.toLowerCase()) ?? [];
  if (!release) return undefined;
  const patch = letter ? [Number(update ?? 0), letter.charCodeAt(0) - 96] : numbersIn(update ?? '');
  return [...numbersIn(release), ...patch];
});

function withBuilds(table: string): Numbering {
  const known = table.split(/\s+/).flatMap((pair): [number, Span][] => {
    const [version = '', build] = pair.split('=');
    const span = named.spanOf(version, false);
    return span ? [[Number(build), span]] : [];
  });
  return {
    releaseParts: 2,
    spanOf(text, isLine) {
      const [, version, build] = /^(\d\.\d\.\d) build (\d+)$/.exec(text) ?? [];
      if (!version) return named.spanOf(text, isLine);
      // Before 7.0 the third number is always zero, whatever the update.
      const numbers = numbersIn(version);
      return placeBuild(Number(build), startingWith(version < '7' ? numbers.slice(0, 2) : numbers), known);
    },
  };
}

// Source: VMware's articles 2143838 and 2143832, as dominikzorgnotti/vmware_product_releases_machine-readable mirrors
// them. Later builds are the fixed ones of VMware's advisories VMSA-2021-0020, 2021-0028, 2023-0023 and 2024-0019.

export const VCENTER = withBuilds(`6.5=4602587 6.5u2f=12863991 6.5u2g=13638625 6.5u2h=13834586 6.5u3=14020092
  6.5u3a=14156547 6.5u3d=14836121 6.5u3f=15259038 6.5u3k=16613358 6.5u3n=17590285 6.5u3o=17720264 6.5u3p=17994927
  6.7=8170087 6.7a=8546293 6.7b=8833179 6.7c=9232942 6.7d=9433931 6.7u1=10244857 6.7u1b=11727113 6.7u2=13007421
  6.7u2a=13639324 6.7u2c=14070654 6.7u3=14368073 6.7u3a=14792544 6.7u3b=15129973 6.7u3f=15976721 6.7u3f=15976728
  6.7u3g=16046713 6.7u3j=16709110 6.7u3l=17137232 6.7u3l=17137327 6.7u3m=17712750 6.7u3n=18010531 6.7u3o=18485166
  6.7u3t=22509723 7.0=15952599 7.0a=16189207 7.0b=16386335 7.0c=16620013 7.0d=16749670 7.0u1=16858589 7.0u1a=17005016
  7.0u1c=17327517 7.0u1c=17327586 7.0u1d=17491160 7.0u2=17694817 7.0u2a=17920168 7.0u2b=17958471 7.0u2c=18356314
  7.0u3a=18778458 7.0u3c=19234570 7.0u3o=22357613 7.0u3t=24322018 8.0u1d=22368047 8.0u2=22385739 8.0u2e=24321653
  8.0u3d=24322831`);

export const ESXI = withBuilds(`7.0u1b=17168206 7.0u1c=17325551 7.0u1d=17551050 7.0u2=17630552 7.0u2a=17867351
  7.0u2d=18538813 7.0u3g=20328353 7.0u3k=21313628 7.0u3s=24585291 7.0u3w=24784741 8.0=20513097 8.0u2=22380479 8.0u2b=23305546
  8.0u2c=23825572 8.0u3d=24585383 8.0u3e=24674464 8.0u3g=24859861`);
