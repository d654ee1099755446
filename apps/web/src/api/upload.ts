import { requestHeaders } from './tenant.ts';

/** Sends a file as the body of `POST /api{path}`, since tRPC carries only JSON. */
export async function upload<Reply>(path: string, file: Blob): Promise<Reply> {
  const headers = { ...requestHeaders(), 'Content-Type': 'application/octet-stream' };
  const response = await fetch(`/api${path}`, { method: 'POST', headers, body: file });
  const { data, error } = (await response.json()) as { data: Reply; error?: { message: string } };
  if (error) throw new Error(error.message);
  return data;
}
