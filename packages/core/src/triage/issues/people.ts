import type { TenantDb } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';

export interface Person {
  id: string;
  email: string;
}

/** Names the users whom a tenant's rows refer to, whether or not they are still members. */
export async function peopleBy(db: TenantDb, ids: (string | null)[]): Promise<(id: string | null) => Person | null> {
  const wanted = unique(ids.filter((id) => id !== null));
  const people =
    wanted.length === 0
      ? []
      : await db.$queryRaw<Person[]>`
          SELECT id, coalesce(email_of(id), 'A deleted account') AS email FROM unnest(${wanted}::uuid[]) id`;
  return (id) => people.find((person) => person.id === id) ?? null;
}

export function listAssignees(db: TenantDb): Promise<(Person & { isStaff: boolean })[]> {
  return db.$queryRaw`
    SELECT user_id AS id, email_of(user_id) AS email, is_staff AS "isStaff" FROM memberships
    WHERE tenant_id = ${db.tenantId}::uuid ORDER BY 2`;
}
