/** Calls in both directions between a process and its child. Returns how to call the other side's handlers. */
export function channelOn(peer, handlers) {
  const waiting = new Map();
  let lastId = 0;
  const outbox = [];

  /** A port scan asks about thousands of connections, so those of one turn go together. The peer may have been killed. */
  function send(message) {
    if (outbox.push(message) === 1) setImmediate(() => peer.send(outbox.splice(0), () => {}));
  }

  async function receive({ id, name, args, result, error }) {
    if (!name) {
      const { resolve, reject } = waiting.get(id);
      waiting.delete(id);
      return error ? reject(Object.assign(new Error(error.message), error)) : resolve(result);
    }
    try {
      send({ id, result: await handlers[name](...args) });
    } catch ({ message, code }) {
      send({ id, error: { message, code } });
    }
  }
  peer.on('message', (messages) => Promise.all(messages.map(receive)));

  return (name, ...args) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      send({ id: lastId, name, args });
    });
}
