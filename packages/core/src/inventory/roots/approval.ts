import type { LockedDb, Prisma } from '@foreshore/db';
import { groupBy } from '@foreshore/shared/collections';
import type { Authorisation } from '@foreshore/shared/schemas/roots';
import { grantVerification } from './verification.ts';

type Authority = Record<'authorisedBy' | 'contractReference', string | null>;

/** What is on record for a root: what its row in an import said, or else the customer's record. */
export const authorityOnRecord = (
  root: Authority & { approvedBy: string | null },
  record: Authority | null,
): Authority => {
  // What an earlier approval left on the root may be out of date.
  const [first, second] = root.approvedBy ? [record, root] : [root, record];
  return {
    authorisedBy: first?.authorisedBy ?? second?.authorisedBy ?? null,
    contractReference: first?.contractReference ?? second?.contractReference ?? null,
  };
};

/** An operator's approval of some roots. Each gets the authoriser and the contract on record for it, unless others are given. */
export async function approveOnRecord(
  db: LockedDb,
  where: Prisma.RootWhereInput,
  { approvedBy, expiresAt, ...given }: Authorisation & { approvedBy: string },
): Promise<number> {
  const { tenantId } = db;
  const record = await db.customerRecord.findUnique({ where: { tenantId } });
  const approvals = (await db.root.findMany({ where: { ...where, tenantId } })).map((root) => {
    const known = authorityOnRecord(root, record);
    const approval = {
      approvedBy,
      authorisedBy: given.authorisedBy ?? known.authorisedBy,
      contractReference: given.contractReference || known.contractReference,
      expiresAt: expiresAt ?? null,
    };
    return { assetId: root.assetId, approval };
  });
  let count = 0;
  for (const alike of groupBy(approvals, ({ approval }) => JSON.stringify(approval)).values()) {
    const ids = alike.map(({ assetId }) => assetId);
    count += await grantVerification(db, { assetId: { in: ids } }, 'operator', alike[0]?.approval);
  }
  return count;
}
