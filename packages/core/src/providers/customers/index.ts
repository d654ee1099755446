export { addCustomer } from './add.ts';
export {
  archiveCustomer,
  exportArchived,
  exportByToken,
  listArchived,
  purgeDueCustomers,
  restoreCustomer,
} from './archive.ts';
export { listAuthorities } from './authorities.ts';
export { reviewContracts } from './contracts.ts';
export { importCustomers } from './import.ts';
export { changeCustomer, getCustomer, moveToTier } from './record.ts';
export { readCustomerSheet } from './sheet.ts';
