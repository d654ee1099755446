import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { expect } from 'vitest';
import { signUp } from './client.ts';
import { startProduct } from './product.ts';

export const linkIn = ({ text }) => new URL(/^http\S+$/m.exec(text)[0]);
export const tokenIn = (mail) => linkIn(mail).searchParams.get('token');

/** A real SMTP server on loopback that asks for a login. Set `refusal` to a status code to have it refuse recipients. */
async function startSmtp() {
  const unread = [];
  const smtp = { refusal: undefined, unread };
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _, done) =>
      username === 'sender' && password === 'p@ss word' ? done(null, { user: username }) : done(new Error('No entry')),
    onRcptTo: (_address, _session, done) =>
      done(smtp.refusal && Object.assign(new Error('Not now'), { responseCode: smtp.refusal })),
    onData(stream, { envelope }, done) {
      const recipients = envelope.rcptTo.map(({ address }) => address);
      buffer(stream)
        .then((raw) => PostalMime.parse(raw))
        .then((mail) => unread.push({ ...mail, recipients }))
        .then(() => done(), done);
    },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return Object.assign(smtp, {
    url: `smtp://sender:p%40ss%20word@127.0.0.1:${server.server.address().port}`,
    /** Waits for the oldest unread message to this address. */
    async next(to) {
      const isFor = ({ recipients }) => recipients.includes(to);
      await expect.poll(() => unread.some(isFor)).toBe(true);
      return unread.splice(unread.findIndex(isFor), 1)[0];
    },
    close: () => new Promise((resolve) => server.close(resolve)),
  });
}

/** For `test.extend(withSmtp)`: the product sends its mail to `smtp`, and `signUp` follows the confirmation link. */
export const withSmtp = {
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern
  async smtp({}, provide) {
    const smtp = await startSmtp();
    await provide(smtp);
    await smtp.close();
  },

  async product({ lab, options, smtp }, provide) {
    const product = await startProduct(lab, {
      ...options,
      settings: { SMTP_URL: smtp.url, FEEDS_OFF: 'all', ...options.settings },
    });
    const confirm = async (email) => product.guest.post('/auth/confirm', { token: tokenIn(await smtp.next(email)) });
    await provide({ ...product, signUp: (email) => signUp(product.url, lab, email, confirm) });
    await product.stop();
  },
};

/** What a product with no SMTP server has written to its data folder, oldest first. */
export function writtenMail(product) {
  const folder = join(product.runtime.settings.DATA_DIR, 'mail');
  return Promise.all(
    readdirSync(folder)
      .toSorted()
      .map((name) => PostalMime.parse(readFileSync(join(folder, name)))),
  );
}
