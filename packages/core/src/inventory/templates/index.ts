export { syncFolder } from './folder.ts';
export {
  deleteTemplate,
  listTemplates,
  requestFolderSync,
  runTemplate,
  switchTemplate,
  uploadTemplate,
} from './manage.ts';
export { hasTemplates, runnableTemplates, TEMPLATE_PROBE, templateSources } from './runnable.ts';
export { settleIdleTemplates } from './idle.ts';
