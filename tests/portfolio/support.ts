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
