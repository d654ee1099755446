import { generate } from 'otplib';
import { client, PASSWORD } from '../support/client.ts';

export const LOGO = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mM8Ic7+HwAEagHnfXPDqgAAAABJRU5ErkJggg==';

export const signUpForm = (email, password = PASSWORD) => ({
  email,
  password,
  user_details: [{ name: 'First Name', value: 'Test' }],
});

export const statusOf = async (api, method, route, body?) => (await api.send(method, route, body)).status;

/** A client with a login's token, which may do what no API key may. */
export async function logIn(product, email, password = PASSWORD) {
  const account = await product.guest.post('/auth/login', { email, password });
  return { ...client(product.url, account.auth_token), account };
}

/** Invites someone new on an instance that sends no mail, and has them join. The client holds their API key. */
export async function addMember(product, master, email, accessLevel) {
  const { invitationUrl } = await master.post('/v2/children', { email, accessLevel });
  const token = new URL(invitationUrl).searchParams.get('token');
  const account = await product.guest.post('/auth/join', { token, password: PASSWORD });
  return { ...client(product.url, account.api_key), account };
}

/** The code of this moment, or with `steps` 1 the next one, which is accepted too. */
export const codeOf = (secret, steps = 0) => generate({ secret, epoch: Math.floor(Date.now() / 1000) + steps * 30 });

export async function turnOnTwoFactor(session) {
  const { tfa_secret: secret } = await session.post('/account/2fa/setup');
  const code = await codeOf(secret);
  return { secret, code, ...(await session.post('/account/2fa/enable', { tfa_code: code })) };
}
