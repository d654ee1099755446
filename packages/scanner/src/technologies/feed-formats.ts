export { readRecogXml, type RecogFiles, recogFile } from './recog.ts';
export { librariesWithUnusablePatterns, retireRepository } from './retire.ts';
export {
  type BuildTable,
  type BuildTableName,
  gitlabHashes,
  gitlabTable,
  netscalerTable,
  panOsTable,
} from './versions/tables.ts';
