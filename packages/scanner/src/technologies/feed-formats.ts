export { readRecogXml, type RecogFiles, recogFile } from './recog.ts';
export { librariesWithUnusablePatterns, retireRepository } from './retire.ts';
export {
  type BuildTable,
  type BuildTableName,
  gitlabHashes,
  gitlabTable,
  netscalerTable,
  panOsReleases,
  panOsTable,
} from './versions/tables.ts';
