export { listDrafts } from './drafts.ts';
export { countExposures, findExposures } from './exposure.ts';
export { listCustomers } from './overview.ts';
export { changeQueued, listQueue } from './queue.ts';
export { completePortfolioQuery, searchPortfolio, summarisePortfolioSearch } from './search.ts';
export { admitStaffOfAll, listStaff, removeStaff, saveStaff } from './staff.ts';
export { deleteTenant, exportTenant } from './tenant-data.ts';
