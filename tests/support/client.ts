import { expect } from 'vitest';

export const PASSWORD = 'a long enough password';

/** Asking more often would only take time from the scan. */
const SCAN_POLL = { timeout: 110_000, interval: 200 };

/** A script's view of the product: REST calls with one token. */
export function client(baseUrl, token?, headers = {}) {
  /** The status and body, whatever they are. */
  async function send(method, route, body?) {
    const response = await fetch(`${baseUrl}/api${route}`, {
      method,
      body: body === undefined ? undefined : JSON.stringify(body),
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body !== undefined && { 'Content-Type': 'application/json' }),
        ...headers,
      },
    });
    const text = await response.text();
    const isJson = response.headers.get('content-type')?.startsWith('application/json');
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }

  /** The reply's `data`. Anything but success fails the test. */
  async function call(method, route, body?) {
    const reply = await send(method, route, body);
    if (reply.status >= 300) throw new Error(`${method} ${route}: ${reply.status} ${JSON.stringify(reply.body)}`);
    return reply.body.data;
  }

  return {
    send,
    call,
    get: (route) => call('GET', route),
    post: (route, body?) => call('POST', route, body),
    put: (route, body) => call('PUT', route, body),
    list: (route) => call('GET', `${route}${route.includes('?') ? '&' : '?'}size=1000`),
  };
}

/** A signed-up customer, with the steps that most tests take. */
export async function signUp(baseUrl, lab, email, confirm?) {
  const guest = client(baseUrl);
  await guest.post('/auth/signup', {
    email,
    password: PASSWORD,
    user_details: [{ name: 'First Name', value: 'Test' }],
  });
  await confirm?.(email);
  const account = await guest.post('/auth/login', { email, password: PASSWORD });
  const api = client(baseUrl, account.api_key);

  const assets = (query = '') => api.list(`/assets?${query}`);
  const asset = async (value) => (await assets()).find((candidate) => candidate.value === value);

  /** Adds a domain if need be, and proves it by DNS. Scanning stays off. */
  async function verify(domain) {
    const root =
      (await assets('isRoot=true')).find(({ value }) => value === domain) ??
      (await api.post('/assets', { type: 'domain', value: domain, isSeparate: true }));
    if (root.rootVerificationStatus === 'verified') return root;
    await api.put(`/assets/${root.id}`, { scanMode: 'disabled' });
    const texts = lab.dns
      .resolve(domain, 'TXT')
      .answers.flatMap(({ type, data }) => (type === 'TXT' ? [data.join('')] : []));
    lab.zone(domain, { TXT: [...texts, root.rootVerification.dnsRecord] });
    await api.get(`/assets/${root.id}/verify?method=dns`);
    let latest;
    await expect
      .poll(async () => (latest = await api.get(`/assets/${root.id}`)).rootVerificationStatus)
      .toBe('verified');
    return latest;
  }

  async function untilScanned(scanId) {
    let scan;
    await expect.poll(async () => (scan = await api.get(`/scans/${scanId}`)).state, SCAN_POLL).toBe('completed');
    return scan;
  }

  /** Verifies the domain and turns it on, or scans it again. Returns the scan without waiting for it. */
  async function startScan(domain = account.email_domain, options = {}) {
    const root = await verify(domain);
    if (root.scanMode !== 'disabled') return api.post('/scans', { rootAssetId: root.id, ...options });
    await api.put(`/assets/${root.id}`, { scanMode: 'active' });
    return (await api.list(`/scans?rootAssetID=${root.id}`))[0];
  }

  return {
    ...api,
    id: (await api.get('/auth/me')).tenant.id,
    account,
    assets,
    asset,
    /** The sorted values of the assets of one type. */
    values: async (type) => (await assets(`assetType=${type}`)).map(({ value }) => value).toSorted(),
    issues: (query = '') => api.list(`/vulnerabilities?${query}`),
    verify,
    startScan,
    untilScanned,
    /** Scans a domain to its end, and returns the scan. */
    scan: async (domain = account.email_domain, options = {}) => untilScanned((await startScan(domain, options)).id),
  };
}
