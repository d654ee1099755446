import { z } from 'zod';
import { id } from '../schemas/common.ts';
import { defineJob } from './define.ts';

const ofTenant = z.object({ tenantId: id });
const ofRoot = ofTenant.extend({ rootAssetId: id });

export const verifyRootJob = defineJob('verify-root', ofRoot);
export const recheckRootJob = defineJob('recheck-root', ofRoot);
export const expireApprovalsJob = defineJob('expire-approvals', ofTenant);
export const removeRootsJob = defineJob('remove-roots', ofTenant);
export const cascadeJob = defineJob('cascade-false-positives', ofTenant);
export const searchLookalikesJob = defineJob('search-lookalikes', ofRoot);
