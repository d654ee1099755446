import { gate } from '../engine/support.ts';
import { expect, test } from './world.ts';

async function outcome(tenant, id) {
  const read = () => tenant.get(`/vulnerabilities/${id}`);
  await expect.poll(async () => (await read()).retest.state).not.toBe('running');
  const { status, retest } = await read();
  return [status.id, retest.state, retest.reason];
}

test('a retest runs only the check and what it starts from, and gives one of three answers', async ({
  tenant,
  world,
}) => {
  await tenant.scan();
  const { id } = await world.fileIssue();
  const retest = async () => {
    expect((await tenant.post(`/vulnerabilities/${id}/retest`)).retest.state).toBe('running');
    return outcome(tenant, id);
  };

  world.site.pages = { '/': '/moved', '/moved': 'Secret' };
  world.host.requests.length = 0;
  expect(await retest()).toEqual(['open', 'present', null]);
  expect(world.host.requests.map(({ url }) => url)).toEqual([
    'http://www.acme.example/',
    'http://www.acme.example/moved',
  ]);

  world.site.pages['/moved'] = { status: 500 };
  expect(await retest()).toEqual(['open', 'unknown', 'It answered 500']);

  world.unplug();
  expect(await retest()).toEqual(['open', 'unknown', expect.any(String)]);
  expect((await world.fileIssue()).isUnreachable).toBe(true);
  world.plugIn();

  delete world.site.pages['/moved'];
  expect(await retest()).toEqual(['fixed', 'gone', 'The check ran again and found nothing.']);

  await tenant.put(`/vulnerabilities/${id}`, { status: 'accepted' });
  expect(await retest()).toEqual(['accepted', 'gone', null]);
  expect(await tenant.list('/scans')).toHaveLength(1);
});

test('a run that began before the retest was asked for does not answer it', async ({ tenant, world, controls }) => {
  await tenant.scan();
  const { id } = await world.fileIssue();
  const [hasRead, mayReport] = [gate(), gate()];
  controls.afterReading = () => (hasRead.open(), mayReport.opened);
  await tenant.post(`/vulnerabilities/${id}/retest`);
  await hasRead.opened;

  delete world.site.pages['/secret'];
  await tenant.post(`/vulnerabilities/${id}/retest`);
  mayReport.open();

  expect((await outcome(tenant, id)).slice(0, 2)).toEqual(['fixed', 'gone']);
});
