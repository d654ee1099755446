export type { Client as Connection } from 'pg';
export { withClient } from '../connection.ts';
export { holdMigrations, migrateTo, migrationState } from '../migrate.ts';
export { refuseIfInUse, rewriteMatches } from './rewrite.ts';
export { loadSnapshot, withSnapshot } from './snapshot.ts';
