import { missingMigration } from './schema-diff.ts';

const sql = await missingMigration();
if (sql) {
  console.error(`The schema has changes that no migration makes. Run: npm run db:migration -- <name>\n\n${sql}`);
  process.exitCode = 1;
} else {
  console.log('The migrations match the schema.');
}
