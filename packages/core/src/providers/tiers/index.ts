export { applyTier, tenantsBehindTheirTier } from './apply.ts';
export { changeTier, createTier, listTiers, removeTier } from './manage.ts';
