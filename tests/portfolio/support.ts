import { hashPassword } from '@foreshore/core/identity/accounts';
import { client, PASSWORD } from '../support/client.ts';

/** Adds a person to the staff, and has them accept the invitation. */
export async function hire(product, operator, form) {
  const { id, invitationUrl } = await operator.put('/operator/staff', form);
  const token = new URL(invitationUrl).searchParams.get('token');
  const { auth_token } = await product.guest.post('/auth/join', { token, password: PASSWORD });
  return {
    id,
    ...client(product.url, auth_token),
    in: (tenantId) => client(product.url, auth_token, { 'X-Tenant': tenantId }),
  };
}

/** Open issues on a tenant's first root, one for each set of columns. */
export async function plantIssues(product, tenantId, issues) {
  const asset = await product.db.asset.findFirstOrThrow({ where: { tenantId, isRoot: true } });
  const common = { tenantId, assetId: asset.id, definitionId: 'missing-hsts', confidence: 'confirmed', evidence: '' };
  await product.db.issue.createMany({
    data: issues.map((issue, index) => ({ ...common, location: `/${index}`, ...issue })),
  });
}

/** Someone's API key, used in one of their tenants. */
export const inTenant = (product, { account }, tenantId) =>
  client(product.url, account.api_key, { 'X-Tenant': tenantId });

/** A master account of a customer's own, who is in no other tenant. */
export async function joinCustomer(product, tenantId, email) {
  const memberships = { create: { tenantId, role: 'admin', isMaster: true } };
  const passwordHash = await hashPassword(PASSWORD);
  await product.db.user.create({ data: { email, passwordHash, emailConfirmedAt: new Date(), memberships } });
  const account = await product.guest.post('/auth/login', { email, password: PASSWORD });
  return { ...client(product.url, account.auth_token), account };
}
