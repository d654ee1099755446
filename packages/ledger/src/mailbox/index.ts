// Workers and agents never connect to each other. Each leaves messages in Postgres, an agent through the API.
import type { Database } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import { megabytes } from '@foreshore/shared/bytes';
import { ago, minutes } from '@foreshore/shared/time';
import { createWaker, type Waker } from '../schedule/dispatch/waker.ts';

const CHANNEL = 'foreshore_mailbox';

/** One read gives at most this many messages, and stops adding to them at this size. */
const AT_ONCE = { count: 200, bytes: megabytes(1) };

export interface Message {
  id: string;
  senderId: string;
  /** Whose share it counts against: an agent's tenant, a location of the installation, or a worker. */
  partyId: string;
  body: string;
}

export interface Mailbox {
  post(recipientId: string, message: Omit<Message, 'id'>): Promise<void>;
  /**
   * Deletes the messages that were `received`, and gives the next that are not from a `skipped` party. If there are none,
   * it waits that long for some.
   */
  read(recipientId: string, received: string[], patience: number, skipped?: ReadonlySet<string>): Promise<Message[]>;
  /** Makes a read that is waiting look again. */
  wake(recipientId: string): void;
  /** Ends all waiting. */
  close(): Promise<void>;
}

export function openMailbox(database: Database): Mailbox {
  const db = systemDb(database);
  const waiting = new Map<Waker, string>();
  let stopListening: (() => Promise<void>) | undefined;
  let isClosed = false;

  function wake(recipientId?: string): void {
    for (const [waker, id] of waiting) if (recipientId === undefined || id === recipientId) waker.wake();
  }

  const next = (
    recipientId: string,
    received: string[],
    skipped: Iterable<string> = [],
  ): Promise<Message[]> => db.$queryRaw`
    WITH done AS (DELETE FROM agent_messages WHERE recipient_id = ${recipientId}::uuid AND id = ANY(${received}::uuid[]))
    SELECT id, sender_id AS "senderId", party_id AS "partyId", body FROM (
      SELECT *, sum(octet_length(body)) OVER (ORDER BY created_at, id) - octet_length(body) AS before FROM agent_messages
      WHERE recipient_id = ${recipientId}::uuid AND id <> ALL(${received}::uuid[]) AND party_id <> ALL(${[...skipped]}::uuid[])) unread
    WHERE before < ${AT_ONCE.bytes} ORDER BY before LIMIT ${AT_ONCE.count}`;

  return {
    wake,

    async post(recipientId, { senderId, partyId, body }) {
      await db.$executeRaw`
        WITH posted AS (
          INSERT INTO agent_messages (sender_id, party_id, recipient_id, body)
          VALUES (${senderId}::uuid, ${partyId}::uuid, ${recipientId}::uuid, ${body}))
        SELECT pg_notify(${CHANNEL}, ${recipientId}::text)`;
    },

    async read(recipientId, received, patience, skipped) {
      if (isClosed) return next(recipientId, received, skipped);
      // An installation with no agents is spared the connection.
      stopListening ??= database.listen(CHANNEL, wake);
      const waker = createWaker();
      waiting.set(waker, recipientId);
      try {
        const messages = await next(recipientId, received, skipped);
        if (messages.length > 0) return messages;
        await waker.wait(patience);
        return await next(recipientId, [], skipped);
      } finally {
        waiting.delete(waker);
      }
    },

    async close() {
      isClosed = true;
      wake();
      await stopListening?.();
    },
  };
}

/** Drops what was left for a worker or an agent that has gone. */
export async function pruneMessages(database: Database): Promise<void> {
  await systemDb(database).agentMessage.deleteMany({ where: { createdAt: { lt: ago(minutes(5)) } } });
}
