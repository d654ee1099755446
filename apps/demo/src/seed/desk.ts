import { directClient } from '@foreshore/api';
import { systemDb } from '@foreshore/db/system';
import { days, epochOf, fromNow } from '@foreshore/shared/time';
import { OWNER } from './accounts.ts';
import type { Scene } from './scene.ts';

const ANALYST = 'sam@provider.example';

/** An analyst of the provider has been through the queue: one row is taken and talked over, and another is snoozed. */
export async function workTheQueue({ runtime, halcyon, brightwell }: Scene): Promise<void> {
  const memberships = [halcyon, brightwell].map(({ id }) => ({ tenantId: id, role: 'editor' as const, isStaff: true }));
  const { id } = await systemDb(runtime.database).user.create({
    data: {
      email: ANALYST,
      emailConfirmedAt: new Date(),
      staff: { create: { role: 'editor' } },
      memberships: { create: memberships },
    },
  });
  const { desk } = directClient(runtime, id, brightwell.id);
  const { data: rows } = await desk.queue({ tenantID: [brightwell.id] });
  const ids = rows.map((row) => row.id);
  const [first, last] = [ids.slice(0, 1), ids.slice(-1)];

  await desk.assign({ ids: first, assigneeId: id });
  await desk.comment({
    ids: first,
    text: `@${OWNER} their web agency missed the last two dates. Can you raise it on your call?`,
  });
  await desk.comment({
    ids: first,
    text: 'This flaw is being used in attacks. Please have the booking site upgraded this week.',
    isShared: true,
  });
  await desk.snooze({ ids: last, until: epochOf(fromNow(days(30))) });
}
