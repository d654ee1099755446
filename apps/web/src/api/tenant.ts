const STORAGE_KEY = 'foreshore.tenant';

const tenantInUrl = (): string | null => new URLSearchParams(location.search).get('tenant');

/** Fixed for the life of the page, so that no cache ever holds the data of two tenants. */
export const chosenTenant = tenantInUrl() ?? localStorage.getItem(STORAGE_KEY);

export function requestHeaders(): Record<string, string> {
  return { 'X-Requested-With': 'console', ...(chosenTenant && { 'X-Tenant': chosenTenant }) };
}

/** The absolute link to a page of the console, in the given tenant. */
export function linkTo(path: string, tenantId: string | undefined): string {
  const url = new URL(path, location.origin);
  if (tenantId) url.searchParams.set('tenant', tenantId);
  return url.href;
}

/** Loads the console afresh in another tenant, or with none in the caller's default one. */
export function switchTenant(tenantId: string | undefined, path = '/'): void {
  if (tenantId) localStorage.setItem(STORAGE_KEY, tenantId);
  else localStorage.removeItem(STORAGE_KEY);
  location.assign(linkTo(path, tenantId));
}
