import { z } from 'zod';

export const MAX_DUE_DAYS = 3650;
export const MAX_RESCAN_DAYS = 90;
export const MAX_QUIET_PERIODS = 14;

const dueDays = (kind: string): z.ZodInt =>
  z.int().min(0).max(MAX_DUE_DAYS).describe(`Days to fix ${kind}. 0 sets no due date.`);
const clockTime = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'Give a time from 00:00 to 23:59.');

const quietPeriod = z.object({
  days: z.array(z.int().min(1).max(7)).min(1).max(7).describe('The days on which it begins. Monday is 1.'),
  from: clockTime,
  to: clockTime.describe('On the next day, unless it is later than `from`.'),
});
export type QuietPeriod = z.output<typeof quietPeriod>;

export const policy = z.object({
  dueDaysKev: dueDays('an issue that is known to be exploited'),
  dueDaysCritical: dueDays('a critical issue'),
  dueDaysHigh: dueDays('a high issue'),
  dueDaysMedium: dueDays('a medium issue'),
  dueDaysLow: dueDays('a low issue'),
  dueDaysInfo: dueDays('an informational issue'),
  rescanDays: z.int().min(0).max(MAX_RESCAN_DAYS).describe('Days between scheduled scans. 0 turns them off.'),
  rescanTime: z
    .union([z.literal('any'), clockTime], 'Give a time from 00:00 to 23:59, or "any".')
    .describe('When scheduled scans start. With `any`, at the time of day of the last scan.'),
  timeZone: z.string().min(1).max(64).describe('An IANA name, such as Europe/Paris.'),
  quietHours: z.array(quietPeriod).max(MAX_QUIET_PERIODS).describe('When scheduled scans and background work pause.'),
  rollingSweep: z
    .enum(['verified', 'all'])
    .describe(
      'Whose 65,535 ports are swept every 72 hours: verified addresses, ranges and cloud accounts, or all addresses.',
    ),
});
export type Policy = z.output<typeof policy>;

export const BUILT_IN_POLICY: Policy = {
  dueDaysKev: 3,
  dueDaysCritical: 7,
  dueDaysHigh: 30,
  dueDaysMedium: 90,
  dueDaysLow: 180,
  dueDaysInfo: 0,
  rescanDays: 1,
  rescanTime: 'any',
  timeZone: 'UTC',
  quietHours: [],
  rollingSweep: 'verified',
};

type Clearable = { [Key in keyof Policy]: z.ZodOptional<z.ZodNullable<(typeof policy.shape)[Key]>> };

/** A setting that is left out stays as it is, and one that is null goes back to being inherited. */
export const policyChange = z.object(
  Object.fromEntries(Object.entries(policy.shape).map(([name, setting]) => [name, setting.nullish()])) as Clearable,
);
export type PolicyChange = z.output<typeof policyChange>;

export const ownPolicy = policy.partial();

export const policyLayers = z.object({
  effective: policy,
  own: ownPolicy.describe('The settings that were set here.'),
  inherited: policy.describe('What applies where nothing was set here.'),
});
export type PolicyLayers = z.output<typeof policyLayers>;
