import { VERSION } from '@foreshore/core/runtime';
import { program } from 'commander';
import { runFeedsDownload, runFeedsImport } from './feeds.ts';
import { exitAfter } from './lifetime.ts';
import { runApi, runEverything, runMigrations, runWorker } from './roles.ts';

program
  .name('foreshore')
  .description('External attack surface management. Settings come from the environment.')
  .version(VERSION);
program.command('start').description('run the database, the API, the console and a worker').action(runEverything);
program.command('api').description('run the API and the console only').action(runApi);
program.command('worker').description('run a worker only').action(runWorker);
program.command('migrate').description('bring the database up to date').action(runMigrations);

const feeds = program.command('feeds').description('carry feeds to a machine with no internet');
feeds.command('download <folder> [names...]').description("save the feeds' files in a folder").action(runFeedsDownload);
feeds.command('import <folder> [names...]').description('load feeds from such a folder').action(runFeedsImport);

await exitAfter(() => program.parseAsync());
