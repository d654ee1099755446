import * as findings from '@foreshore/core/triage/findings';
import { byId, countChanged, done, OK, pageOf, paging } from '@foreshore/shared/schemas/common';
import * as schemas from '@foreshore/shared/schemas/findings';
import { streamedFile } from '@foreshore/shared/schemas/imports';
import { z } from 'zod';
import { permitted, permittedInSteps } from '../procedures.ts';

export const importFile = permittedInSteps('add', 'Issue')
  .meta({
    rest: 'POST /findings/import',
    summary: "Load another scanner's findings: nmap XML, nuclei JSON, Nessus or SARIF",
    upload: schemas.FINDINGS_UPLOAD,
  })
  .input(schemas.findingImportOptions.extend({ file: streamedFile }))
  .output(schemas.findingImportResult)
  .mutation(({ ctx, input }) => findings.importFindings(ctx, input.file, input));

export const imports = permitted('view', 'Issue')
  .meta({ rest: 'GET /findings/imports', summary: 'List the files of findings that were loaded, newest first' })
  .input(paging)
  .output(pageOf(schemas.findingImport))
  .query(({ ctx, input }) => findings.listFindingImports(ctx.db, input));

export const sources = permitted('view', 'Issue')
  .meta({ rest: 'GET /findings/sources', summary: 'List the sources of imported findings' })
  .output(z.array(schemas.findingSource))
  .query(({ ctx }) => findings.listFindingSources(ctx.db));

export const removeSource = permitted('delete', 'Issue')
  .meta({ rest: 'DELETE /findings/sources/{source}', summary: "Withdraw all of a source's findings" })
  .input(z.object({ source: schemas.sourceName }))
  .output(countChanged)
  .mutation(({ ctx, input }) => findings.removeFindingSource(ctx.db, input.source));

export const add = permitted('add', 'Issue')
  .meta({ rest: 'POST /findings', summary: 'Type in a finding, such as one from a penetration test' })
  .input(schemas.typedFinding)
  .output(schemas.typedFindingView)
  .mutation(({ ctx, input }) => findings.addTypedFinding(ctx.db, input));

export const get = permitted('view', 'Issue')
  .meta({ rest: 'GET /findings/{id}', summary: 'Get a finding that was typed in' })
  .input(byId)
  .output(schemas.typedFindingView)
  .query(({ ctx, input }) => findings.getTypedFinding(ctx.db, input.id));

export const replace = permitted('update', 'Issue')
  .meta({ rest: 'PUT /findings/{id}', summary: 'Edit or close a finding that was typed in' })
  .input(byId.extend(schemas.typedFinding.shape))
  .output(schemas.typedFindingView)
  .mutation(({ ctx, input: { id, ...given } }) => findings.replaceTypedFinding(ctx.db, id, given));

export const withdraw = permitted('delete', 'Issue')
  .meta({ rest: 'DELETE /findings/{id}', summary: 'Withdraw a finding that was typed in' })
  .input(byId)
  .output(done)
  .mutation(({ ctx, input }) => findings.withdrawTypedFinding(ctx.db, input.id).then(() => OK));
