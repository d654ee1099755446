import { program } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { scanCommand, searchCommand } from './client/commands.ts';
import { exitAfter } from './lifetime.ts';

const WRONG_USAGE = 2;

/** Loads a command's code only when it runs, so that help and the short commands start quickly. */
const from =
  <Name extends string>(load: () => Promise<Record<Name, (...args: never[]) => Promise<void>>>, name: Name) =>
  async (...args: unknown[]): Promise<void> =>
    (await load())[name](...(args as never[]));

program
  .name('foreshore')
  .description('External attack surface management. Settings come from the environment.')
  .version(manifest.version)
  .showHelpAfterError('Add --help for usage.')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : WRONG_USAGE));

program
  .command('start')
  .description('run the database, the API, the console and a worker')
  .action(from(() => import('./roles.ts'), 'runEverything'));
program
  .command('demo')
  .description('try it on a practice network, with no internet and no set-up')
  .action(from(() => import('./demo.ts'), 'runDemo'));
program
  .command('api')
  .description('run the API and the console only')
  .action(from(() => import('./roles.ts'), 'runApi'));
program
  .command('worker')
  .description('run a worker only')
  .action(from(() => import('./roles.ts'), 'runWorker'));
program
  .command('agent')
  .description('scan from this machine for the server at FORESHORE_URL, with FORESHORE_AGENT_TOKEN')
  .action(from(() => import('./agent.ts'), 'runAgent'));
program
  .command('migrate')
  .description('bring the database up to date')
  .action(from(() => import('./roles.ts'), 'runMigrations'));
program
  .command('backup')
  .description('save the database, the files and, with BACKUP_PASSPHRASE, the encryption key')
  .argument('[file]', 'a zip file, or - for standard output; by default a new one in DATA_DIR/backups')
  .action(from(() => import('./backups.ts'), 'runBackup'));
program
  .command('restore')
  .description('load a backup into an installation that has no accounts')
  .argument('<file>', 'a backup, or - for standard input')
  .option('--without-key', "leave the backup's key aside, when its passphrase is lost")
  .action(from(() => import('./backups.ts'), 'runRestore'));
program
  .command('reset-password <email>')
  .description('give an account a new password, and print it')
  .option('--disable-two-factor', 'for someone who has lost their authenticator too')
  .option('--revoke-keys', "revoke the account's named API keys too")
  .action(from(() => import('./reset-password.ts'), 'runResetPassword'));
program
  .command('doctor')
  .description('check the database, the network, the feeds, the browser and mail')
  .option('--ask <url>', "a service that replies with the caller's address, to learn the public one")
  .action(from(() => import('./doctor/index.ts'), 'runDoctor'));

scanCommand(program).action(from(() => import('./client/scan.ts'), 'runScan'));
searchCommand(program).action(from(() => import('./client/search.ts'), 'runSearch'));

const key = program.command('key').description('change the encryption key, while Foreshore is stopped');
key
  .command('rotate')
  .description('encrypt everything again with a new key')
  .action(from(() => import('./key.ts'), 'runKeyRotate'));
key
  .command('reset')
  .description('go on without a key that is lost, and all that it encrypted')
  .action(from(() => import('./key.ts'), 'runKeyReset'));

const feeds = program.command('feeds').description('carry feeds to a machine with no internet');
feeds
  .command('download <folder> [names...]')
  .description("save the feeds' files in a folder")
  .action(from(() => import('./feeds.ts'), 'runFeedsDownload'));
feeds
  .command('import <folder> [names...]')
  .description('load feeds from such a folder')
  .action(from(() => import('./feeds.ts'), 'runFeedsImport'));

await exitAfter(() => program.parseAsync());
