/** The tenants in which someone is one of the provider's people. */
export const servedBy = <Tenant extends { isStaff: boolean }>(person: {
  tenants: Tenant[];
  isOperator: boolean;
}): Tenant[] => person.tenants.filter(({ isStaff }) => isStaff || person.isOperator);

/** Whether a campaign for these is a provider's. An operator with one tenant, and not on its staff, is a single company's. */
export const isProviding = (served: { isStaff: boolean }[]): boolean =>
  served.length > 1 || served.some(({ isStaff }) => isStaff);
