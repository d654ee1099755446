/** Calls in both directions between a process and its child. Returns how to call the other side's handlers. */
export function channelOn(peer, handlers) {
  const waiting = new Map();
  let lastId = 0;
  // The other side may have been killed.
  const send = (message) => peer.send(message, () => {});

  peer.on('message', async ({ id, name, args, result, error }) => {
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
  });

  return (name, ...args) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      send({ id: lastId, name, args });
    });
}
