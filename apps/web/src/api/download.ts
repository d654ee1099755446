import { fileTimestamp } from '../ui/format.ts';
import { toast } from '../ui/toast.ts';
import { requestHeaders } from './tenant.ts';

/** Parameters as the REST API takes them: no nulls, dots for nested keys, and a repeated key for a list. */
function pairsOf(value: unknown, key = ''): string[][] {
  if (Array.isArray(value)) return value.flatMap((item) => pairsOf(item, key));
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return [[key, `${value}`]];
  return Object.entries(value ?? {}).flatMap(([name, inner]) => pairsOf(inner, key ? `${key}.${name}` : name));
}

export function saveFile(content: Blob, name: string): void {
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(content), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** Saves the reply to `GET /api{path}` as a file. */
export async function download(path: string, name: string, accept = '*/*'): Promise<void> {
  try {
    const reply = await fetch(`/api${path}`, { headers: { ...requestHeaders(), Accept: accept } });
    if (!reply.ok) throw new Error(`The server answered with status ${reply.status}.`);
    saveFile(await reply.blob(), name);
  } catch (error) {
    toast.error('Error downloading file.', error instanceof Error ? error.message : undefined);
  }
}

/** Saves every row of a list that matches the filter. */
export function downloadCsv(path: string, filter: object = {}): Promise<void> {
  toast.info('Downloading...', 'Downloading file has started');
  const search = new URLSearchParams(pairsOf(filter));
  return download(`${path}?${search}`, `foreshore_${fileTimestamp()}.csv`, 'text/csv');
}
