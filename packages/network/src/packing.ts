import { promisify } from 'node:util';
import { brotliCompress, brotliDecompress, constants } from 'node:zlib';

const QUICK = 2;

/** Wide enough to notice that several jobs carry the same page. A short text is spared the memory. */
const windowBitsFor = ({ length }: string): number => Math.min(22, Math.max(16, Math.ceil(Math.log2(length))));

/** JSON text, compressed and in base64. */
export async function pack(json: string): Promise<string> {
  const params = { [constants.BROTLI_PARAM_QUALITY]: QUICK, [constants.BROTLI_PARAM_LGWIN]: windowBitsFor(json) };
  return (await promisify(brotliCompress)(json, { params })).toString('base64');
}

/** Throws if the JSON is longer than `maxBytes`, without reading further. */
export async function unpackText(packed: string, maxBytes?: number): Promise<string> {
  const json = await promisify(brotliDecompress)(Buffer.from(packed, 'base64'), { maxOutputLength: maxBytes });
  return json.toString();
}

export const unpack = async (packed: string): Promise<unknown> => JSON.parse(await unpackText(packed));
