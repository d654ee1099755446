import { inflateSync } from 'node:zlib';
import { renderInvoice } from '@foreshore/core/delivery/pdf/invoice';
import { expect, test } from 'vitest';
import { textOf } from './support.ts';

const rendered = (customer) =>
  renderInvoice({
    number: '1',
    paidAt: new Date(),
    brand: { name: 'Foreshore' },
    issuer: [],
    customer,
    method: '',
    reference: '',
    description: '',
    amount: '',
  });

const fontsIn = (pdf) => new Set(pdf.toString('latin1').match(/(?<=\/BaseFont \/\w{6}\+)\w+/g));

const drawingOf = (pdf) =>
  Array.from(pdf.toString('latin1').matchAll(/\nstream\n(.*?)\nendstream/gs), ([, bytes]) =>
    inflateSync(Buffer.from(bytes, 'latin1')).toString('latin1'),
  ).find((stream) => stream.includes(' TJ'));

test('each script is set in a font that has it, and no other font is embedded', async () => {
  const words = ['보안', '東京サーバー', '臺灣資訊', '👍'];
  const pdf = await rendered([...words, 'שלום', 'น้ำ', 'हिन्दी', 'தமிழ்']);
  const text = (await textOf(pdf, 'scripts')).replaceAll(' ', '');
  for (const word of words) expect(text).toContain(word);
  expect([...fontsIn(pdf)].toSorted((a, b) => a.localeCompare(b)).join()).toMatch(/Devanagari.*Hebrew.*Tamil.*Thai/);
  expect([...fontsIn(await rendered(['Acme']))]).toEqual(['Inter']);
});

test('Arabic letters are joined, and their marks placed', async () => {
  const pdf = await rendered(['ببب']);
  const drawing = drawingOf(pdf);
  const [, run] = /ActualText(.*?)EMC/s.exec(drawing);
  // One letter three times is three shapes, and a dot that is moved under each.
  expect(
    new Set(
      run
        .match(/(?<=<)[\da-f]+/g)
        .join('')
        .match(/.{4}/g),
    ).size,
  ).toBe(4);
  expect(new Set(run.match(/\S+(?= Tm)/g)).size).toBeGreaterThan(1);
});
