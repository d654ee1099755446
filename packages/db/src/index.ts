export { type Database, openDatabase, type TenantDb, type Transaction } from './database.ts';
export { createFrozenList } from './frozen-list.ts';
export { Prisma } from './generated/client.ts';
export type * from './generated/client.ts';
export { installedPath } from './installation.ts';
export { migrate } from './migrate.ts';
export { pageOfIds } from './paging.ts';
export { type JobQueue, openQueues, type Queues } from './queues.ts';
export { and, json, likeEscaped, lockInventory, rowsOf, sql, type Sql } from './sql.ts';
