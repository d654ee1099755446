import { groupBy } from '@foreshore/shared/collections';
import { again } from '@foreshore/shared/scanning/facts';
import type { KnownFor, TemplateProgress } from '@foreshore/shared/scanning/known';
import { minutes, seconds } from '@foreshore/shared/time';
import type { Verdict } from '../../check.ts';
import { defineSiteProbe } from '../../probe.ts';
import { productVersions } from '../../technologies/versions/product-versions.ts';
import { createAsker, isFailure } from '../web/ask.ts';
import { type HomePage, homePage } from '../web/home-page.ts';
import { randomPath } from '../web/site-paths.ts';
import { builtInFindings, type RepeatTest } from './built-in.ts';
import { tryTemplate } from './try-template.ts';

const RETIRED = { couldNotCheck: 'Its template has been turned off or removed' };

interface TemplateRun {
  progress: TemplateProgress;
  /** By check id. A clean verdict is kept only where it closes an issue or a campaign waits for it. */
  verdicts: Record<string, Verdict>;
  /** The checks that matched, and raise no issue because a built-in check reports the same fault. */
  repeated: string[];
}

/** Several templates can look for one CVE. It is there if any finds it, and clean only if all could tell. */
const together = (verdicts: Verdict[]): Verdict =>
  verdicts.find((verdict) => Array.isArray(verdict) && verdict.length > 0) ?? verdicts.find(isFailure) ?? [];

/** A scan waits for one batch. The rest of a large collection follows in the background. */
export const communityTemplates = defineSiteProbe<TemplateRun, KnownFor<'community-templates'>, HomePage>({
  id: 'community-templates',
  title: 'Community templates',
  after: { probe: homePage },
  waitsFor: productVersions,
  concurrency: 2,
  sendsMany: true,
  timeout: minutes(15),
  findsWhenBlocked: true,

  async observe(site, { network, reference, known, earlier, root, owns }): Promise<TemplateRun> {
    const { standing, progress } = known;
    const templates = await reference.templates(known.templates);
    const repeated: string[] = [];
    const isBuiltIn = builtInFindings(site, earlier, { root, owns });
    const isRepeat: RepeatTest = (template, match) => {
      if (!isBuiltIn(template, match)) return false;
      repeated.push(template.definition.id);
      return true;
    };
    const visit = {
      site,
      ask: createAsker(network, site.origin, { patience: seconds(120) }),
      missingPath: randomPath(),
      isRepeat,
    };
    const tried = await Promise.all(
      Array.from(
        groupBy(templates, ({ checkId }) => checkId),
        async ([checkId, ofCheck]) => {
          const verdicts = await Promise.all(ofCheck.map(({ compiled }) => tryTemplate(compiled, visit)));
          return [checkId, together(verdicts)] as const;
        },
      ),
    );
    const telling = tried.filter(
      ([checkId, verdict]) => !Array.isArray(verdict) || verdict.length > 0 || standing.includes(checkId),
    );
    return {
      progress,
      repeated,
      verdicts: {
        ...Object.fromEntries(standing.map((checkId) => [checkId, RETIRED])),
        ...Object.fromEntries(telling),
      },
    };
  },

  interpret: ({ progress }) => (progress.below === undefined ? [] : [again(0)]),
  verdicts: ({ verdicts }) => verdicts,
});
