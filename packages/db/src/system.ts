import { type Database, systemClient } from './database.ts';
import type { PrismaClient } from './generated/client.ts';

export type SystemDb = PrismaClient;

/** The handle that sees every tenant. The linter confines it to sign-in, dispatch, feeds and the operator's pages. */
export const systemDb = (database: Database): SystemDb => database[systemClient];
