import { RATINGS } from '@foreshore/shared/severity';
import { type Command, InvalidArgumentError, Option } from 'commander';

function positive(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1 up.');
  return Number(text);
}

/** An option with a few values, in any letter case. */
function choice(flags: string, description: string, values: readonly string[]): Option {
  const option = new Option(flags, description).choices(values);
  const check = option.parseArg;
  return option.argParser((text: string) => check?.(text.toLowerCase(), undefined));
}

const TENANT = ['--tenant <id>', 'which tenant, for a key that opens several; by default FORESHORE_TENANT'] as const;
const NEEDS = '\nIt reads FORESHORE_URL and FORESHORE_API_KEY.';

export const scanCommand = (program: Command): Command =>
  program
    .command('scan')
    .description('scan one host under a verified root, through a running Foreshore')
    .argument('<host>', 'a name, an address or a URL')
    .option('--wait', 'wait for the scan to end, and print the open issues')
    .addOption(choice('--fail-on <severity>', 'wait, and exit with 3 if an open issue is this bad or worse', RATINGS))
    .addOption(choice('--format <format>', 'what to print', ['table', 'json', 'sarif']).default('table'))
    .option('--all-ports', 'scan all 65,535 ports')
    .option('--timeout <minutes>', 'how long to wait', positive, 60)
    .option(...TENANT)
    .addHelpText('after', `${NEEDS} If part of the host could not be checked, it exits with 4.`);

export const searchCommand = (program: Command): Command =>
  program
    .command('search')
    .description('list the assets that match a query, through a running Foreshore')
    .argument('<query...>', 'such as "type:port service:rdp"')
    .addOption(choice('--format <format>', 'what to print', ['table', 'json']).default('table'))
    .option('--limit <count>', 'print only the first ones', positive)
    .option('--portfolio', 'search all your tenants')
    .option(...TENANT)
    .addHelpText('after', NEEDS);
