import { unique } from '@foreshore/shared/collections';
import { isHostName, parentOf } from '@foreshore/shared/values/names';

const STAGES = ['dev', 'test', 'staging', 'prod', 'uat', 'qa', 'stage', 'preprod', 'sandbox', 'demo'];
const VARIANTS = ['old', 'new', 'v2', 'api', 'admin', 'internal', 'beta', 'backup'];
const STEPS = [1, -1, 2, 3];

/** Nobody chose a name such as `site-4k2x9f`, so nobody chose its neighbours either. */
const isGenerated = (label: string): boolean => /[a-z]\d+[a-z]+\d|\d[a-z]+\d+[a-z]|\d{5}|[a-f\d]{12}/.test(label);

function renumbered(label: string): string[] {
  const numbers = [...label.matchAll(/\d+/g)];
  if (numbers.length === 0) return ['2', '1', '01', '02', '3', '-2'].map((suffix) => label + suffix);
  return STEPS.flatMap((step) =>
    numbers
      .filter(([digits]) => Number(digits) + step >= 0)
      .map(({ 0: digits, index }) => {
        const next = String(Number(digits) + step).padStart(digits.startsWith('0') ? digits.length : 0, '0');
        return label.slice(0, index) + next + label.slice(index + digits.length);
      }),
  );
}

/** `api-dev` gives `api-test` and `api`. */
function restaged(label: string): string[] {
  const words = label.split('-');
  const index = words.findIndex((word) => STAGES.includes(word));
  if (index === -1 || words.length === 1) return [];
  return [words.toSpliced(index, 1), ...STAGES.map((stage) => words.with(index, stage))].map((next) => next.join('-'));
}

/** Whether the name's first label is of a kind that people vary. */
export function hasPermutations(name: string): boolean {
  const [label = ''] = name.split('.', 1);
  return !isGenerated(label) && !/^(?:xn--|\*)/.test(label);
}

/** Names that people who made this one may also have made, the likeliest first. */
export function permutationsOf(name: string): string[] {
  if (!hasPermutations(name)) return [];
  const zone = parentOf(name);
  const label = name.slice(0, -zone.length - 1);
  const swaps = restaged(label);
  const labels = [
    ...swaps,
    ...renumbered(label),
    ...(swaps.length > 0 ? [] : STAGES).flatMap((stage) => [`${label}-${stage}`, `${stage}-${label}`]),
    ...VARIANTS.flatMap((variant) => [`${label}-${variant}`, `${variant}-${label}`]),
    ...[...STAGES.slice(0, 3), 'www', 'api', 'admin'].map((word) => `${word}.${label}`),
    ...STAGES.slice(0, 3).flatMap((stage) => [`${label}.${stage}`, label + stage]),
  ];
  return unique(labels.map((other) => `${other}.${zone}`)).filter((other) => other !== name && isHostName(other));
}
