import { mkdirSync, writeFileSync } from 'node:fs';
import { extractText } from 'unpdf';
import { expect } from 'vitest';

/** The text of a PDF, which is also saved to be looked at. */
export async function textOf(bytes, name) {
  mkdirSync('test-results/reports', { recursive: true });
  writeFileSync(`test-results/reports/${name}.pdf`, bytes);
  return (await extractText(new Uint8Array(bytes), { mergePages: true })).text.replaceAll(/\s+/g, ' ');
}

export const fetchAs = ({ product, tenant }, path, accept = '*/*') =>
  fetch(`${product.url}/api${path}`, {
    headers: { Authorization: `Bearer ${tenant.account.api_key}`, Accept: accept },
  });

export const pdfText = async (context, path, name) =>
  textOf(new Uint8Array(await (await fetchAs(context, path)).arrayBuffer()), name);

export const untilGenerated = (tenant, id) =>
  expect.poll(async () => (await tenant.get(`/reports/${id}`)).status.completed, { timeout: 60_000 }).toBe(true);

export async function regenerated({ product, tenant }, id) {
  await tenant.post(`/reports/${id}`);
  await untilGenerated(tenant, id);
  const { name, status, output } = await tenant.get(`/reports/${id}`);
  if (status.errors.length > 0) return { id, errors: status.errors };
  return { id, stats: output?.all_vuln_stats, text: await pdfText({ product, tenant }, `/reports/${id}/pdf`, name) };
}

export async function generated({ product, tenant }, name, params = {}, type = 'all_vuln') {
  const { id } = await tenant.put('/reports', { name, type, params });
  return regenerated({ product, tenant }, id);
}
