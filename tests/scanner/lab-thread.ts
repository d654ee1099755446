// A scanner's thread on the practice network of the test that started it.
import { BroadcastChannel, getEnvironmentData, threadId } from 'node:worker_threads';
import { dialler } from '../../packages/lab/src/dialler.ts';
import { serveJobs } from '../../packages/scanner/src/threads/serve.ts';

const { channelName, ...transport } = getEnvironmentData('lab');
const channel = new BroadcastChannel(channelName);
const asked = [];

channel.onmessage = ({ data: { thread, id, destination } }) => {
  if (thread !== threadId) return;
  if (destination === 'crash') throw new Error('Out of order');
  if (destination === 'hang') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
  asked[id](destination);
};
const route = (protocol, to) =>
  new Promise((resolve) => channel.postMessage({ thread: threadId, id: asked.push(resolve) - 1, protocol, to }));

serveJobs(() => ({ ...transport, ...dialler(route) }));
