import { expect, onTestFinished, test, vi } from 'vitest';
import { withLifetime } from './lifetime.ts';

test('a step of the shutdown that fails is reported, and the others still run', async () => {
  vi.useFakeTimers();
  const listening = vi.spyOn(process, 'on').mockReturnValue(process);
  onTestFinished(() => {
    vi.useRealTimers();
    listening.mockRestore();
  });
  const stopped = [];

  const run = withLifetime((lifetime) => {
    lifetime.onStop(() => Promise.resolve(stopped.push('database')));
    lifetime.onStop(() => Promise.reject(new Error('The queue is stuck')));
    lifetime.onStop(() => Promise.resolve(stopped.push('API')));
    return Promise.resolve();
  });

  await expect(run).rejects.toThrow('The queue is stuck');
  expect(stopped).toEqual(['API', 'database']);
});
