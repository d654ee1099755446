import { expect } from 'vitest';

export const verdictsOf = async (api, { id }) =>
  Object.fromEntries((await api.list(`/campaigns/${id}/customers`)).map(({ name, verdict }) => [name, verdict]));

export const assetsOf = async (api, { id }) =>
  (await api.list(`/campaigns/${id}/assets`)).map(({ asset, verdict, evidence }) => [asset?.value, verdict, evidence]);

export async function checkAgain(api, { id }) {
  const result = await api.post(`/campaigns/${id}/check`, {});
  await expect.poll(async () => (await api.get(`/campaigns/${id}`)).checks.pending).toBe(0);
  return result;
}
