import { promisify } from 'node:util';
import { brotliCompress, brotliDecompress, constants } from 'node:zlib';

/** Quick, and with a window wide enough to notice that several jobs carry the same page. */
const SETTINGS = { params: { [constants.BROTLI_PARAM_QUALITY]: 2, [constants.BROTLI_PARAM_LGWIN]: 22 } };

/** JSON text, compressed and in base64. */
export async function pack(json: string): Promise<string> {
  return (await promisify(brotliCompress)(json, SETTINGS)).toString('base64');
}

/** Throws if the JSON is longer than `maxBytes`, without reading further. */
export async function unpack(packed: string, maxBytes?: number): Promise<unknown> {
  const json = await promisify(brotliDecompress)(Buffer.from(packed, 'base64'), { maxOutputLength: maxBytes });
  return JSON.parse(json.toString());
}
