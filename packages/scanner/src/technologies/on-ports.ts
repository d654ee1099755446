import { metadata, technologies } from '@foreshore/shared/scanning/facts';
import { defineInterpreter } from '../probe.ts';
import { portMetadataOf, service, type ServiceObservation } from '../probes/services/service.ts';
import { challengeIn } from '../probes/web/challenges.ts';
import { entryNamed } from './catalogue/index.ts';
import { type Clue, clue, headerClues, outlineOf } from './clues.ts';
import { recogFindings } from './feed-hits.ts';
import type { RecogMatcher } from './recog.ts';
import { coreHits, detectedIn, type Hit, systemOf, wholeVersion } from './recognise.ts';

/** BIND alone answers with a bare version. */
function nameServerIn({ service: name, banner }: ServiceObservation): ServiceObservation['software'] {
  const version = name === 'dns' ? /^9\.\d{1,2}\.\d{1,2}/.exec(banner)?.[0] : undefined;
  return version ? { name: 'BIND', version } : undefined;
}

function cluesOf({ banner, http, software }: ServiceObservation): Clue[] {
  // Cookies and pages belong to whichever site answers by default, and are read under its name.
  const headers = headerClues(http?.headers ?? {}).filter(({ place }) => place !== 'cookie');
  return [
    ...(software ? [clue('protocol', [software.name, software.version].filter(Boolean).join(' '))] : []),
    ...(banner && !http ? [clue('banner', banner)] : []),
    ...headers.filter(({ place }) => place === 'header:server'),
    ...headers.filter(({ place }) => place !== 'header:server'),
  ];
}

/** What a service runs, and the system and kind of device that this points to. */
export function identifyService(
  observed: ServiceObservation,
  matcher?: RecogMatcher,
): { hits: Hit[]; os?: string; device?: string } {
  const seen = { ...observed, software: observed.software ?? nameServerIn(observed) };
  const clues = cluesOf(seen);
  const { title = '' } = outlineOf(seen.http?.body ?? '', 'about:blank');
  const core = coreHits(clues, [clue('title', title.trim())]);
  const fromRecog = recogFindings(matcher, clues, core, seen.service);
  const found = [...core, ...fromRecog.hits];

  const [stated] = clues;
  if (seen.software && stated && !found.some((hit) => hit.clue === stated || hit.clue.place === 'banner')) {
    const { name, version } = seen.software;
    found.unshift({
      name: name.slice(0, 100),
      version: wholeVersion(version),
      cpe: null,
      category: 'other',
      clue: stated,
      from: stated.text,
      shown: stated.text,
    });
  }
  // A protocol may state the bare version, and leave the distribution's revision to the banner.
  const hits = found.map((hit) =>
    hit.clue === stated && seen.software && hit.version && seen.banner.includes(hit.version)
      ? { ...hit, from: seen.banner.slice(seen.banner.indexOf(hit.version), 1000) }
      : hit,
  );
  return {
    hits,
    os: systemOf(hits) ?? fromRecog.os,
    device: hits.map(({ name }) => entryNamed(name)?.device).find(Boolean) ?? fromRecog.device,
  };
}

export const technologiesOnPorts = defineInterpreter({
  reads: service,
  load: (reference) => reference.recog(),

  interpret(seen, _, { data }) {
    const { hits, os, device } = identifyService(seen, data);
    const found = detectedIn(hits);
    const isComplete = seen.http ? !challengeIn(seen.http) : seen.service !== null || seen.banner !== '';
    const [main] = found;
    const product = main && { product: main.name, version: main.version || seen.software?.version };
    return [
      technologies({ found, isComplete }),
      metadata('port', { ...portMetadataOf(seen), ...product, os, deviceType: device }),
    ];
  },
});
