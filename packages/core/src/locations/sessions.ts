import { type Location, sql, type Sql } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import { openMailbox } from '@foreshore/ledger/mailbox';
import { digestOf, type Runtime, VERSION } from '@foreshore/runtime';
import { megabytes } from '@foreshore/shared/bytes';
import { conflict, forbidden, notFound, tooManyRequests, UserError } from '@foreshore/shared/errors';
import * as protocol from '@foreshore/shared/scanning/agent';
import { fromNow, seconds } from '@foreshore/shared/time';
import { LRUCache } from 'lru-cache';
import { templateSources } from '../inventory/templates/index.ts';
import { outgoingAddresses } from './addresses.ts';
import { referenceDocument, termsFor } from './terms.ts';

const MAX_AGENTS = 50;
const MAX_FORMER_AGENTS = 10;

/** A call for work waits this long for some. It is also how soon an agent hears of a pause or a block. */
const LONGEST_WAIT = seconds(1);

/** A contact is written down this often at most, so a session lasts this much longer than the agent's lease. */
const NOTE_CONTACT_EVERY = seconds(1);

/** A token is looked up this often. Each call checks it again, in the query that finds its session. */
const TOKEN_LIFE = seconds(10);

/** The most reports of one party that may wait for the workers. */
const BACKLOG = { count: 2000, bytes: megabytes(64) };

/** Answers an agent's call. The body is as it came. */
type Call = (location: Location, body: unknown, seenFrom: string | undefined) => Promise<unknown>;

/** All that an agent's token is good for. */
export interface AgentDesk {
  /** Throws unless the token is a location's. */
  locationOf(token: string | undefined): Promise<Location>;
  calls: Record<string, Call>;
  close(): Promise<void>;
}

/** Whose share of the server a location's agents use. All of a tenant's locations have one, and each of the installation's has its own. */
export const partyOf = ({ id, tenantId }: Location): string => tenantId ?? id;

const versionProblem = (version: string): string | null =>
  protocol.isCompatible(version, VERSION)
    ? null
    : `This agent is version ${version}, which cannot work with the server's ${VERSION}. Install ${VERSION} on the agent.`;

export function openAgentDesk(runtime: Runtime): AgentDesk {
  const db = systemDb(runtime.database);
  const mailbox = openMailbox(runtime.database);
  const lease = seconds(runtime.settings.AGENT_LEASE);
  const recentTerms = new LRUCache<string, Promise<protocol.AgentTerms>>({ max: 1000, ttl: LONGEST_WAIT });
  const recentTokens = new LRUCache<string, Location>({ max: 1000, ttl: TOKEN_LIFE });

  const awaitingWork = new Set<string>();

  async function lookUp(secretHash: Location['secretHash']): Promise<Location> {
    const location = secretHash && (await db.location.findUnique({ where: { secretHash } }));
    if (location) {
      recentTokens.set(secretHash, location);
      return location;
    }
    if (secretHash) recentTokens.delete(secretHash);
    throw new UserError(
      'UNAUTHORIZED',
      "The server does not know this agent's token. It may have been replaced or revoked.",
    );
  }

  function termsOf(location: Location): Promise<protocol.AgentTerms> {
    const terms = recentTerms.get(location.id) ?? termsFor(runtime, location);
    recentTerms.set(location.id, terms, { noUpdateTTL: true });
    return terms;
  }

  async function noteAttendance(locationId: string): Promise<void> {
    await db.$executeRaw`
      UPDATE locations SET attended_until = (SELECT greatest(now(), max(expires_at)) FROM agents WHERE location_id = locations.id)
      WHERE id = ${locationId}::uuid AND secret_hash IS NOT NULL`;
  }

  async function noteContact(locationId: string, agentId: string): Promise<void> {
    await db.$executeRaw`
      UPDATE agents SET seen_at = now(), expires_at = now() + ${lease + NOTE_CONTACT_EVERY} * interval '1 millisecond'
      WHERE id = ${agentId}::uuid AND expires_at > now()`;
    await noteAttendance(locationId);
  }

  /**
   * A session that has ended stays so, since its work may be with another agent by now. `columns` are read in the same
   * query, of `agents a` and `locations l`.
   */
  async function requireSession<Row>(
    { secretHash }: Location,
    agentId: string,
    columns: Sql = sql`a.id`,
  ): Promise<Row> {
    const [agent] = await db.$queryRaw<(Row & { version: string })[]>`
      SELECT version, ${columns} FROM agents a JOIN locations l ON l.id = a.location_id
      WHERE a.id = ${agentId}::uuid AND l.secret_hash = ${secretHash} AND a.expires_at > now()`;
    if (agent && !versionProblem(agent.version)) return agent;
    await lookUp(secretHash);
    throw conflict('The session has ended.');
  }

  /** One call at a time for each agent, since every call that waits is given the same messages. */
  async function messagesFor(agentId: string, received: string[]): Promise<protocol.LeaseReply['messages']> {
    if (awaitingWork.has(agentId)) throw tooManyRequests(1);
    awaitingWork.add(agentId);
    const reading = mailbox.read(agentId, received, Math.min(LONGEST_WAIT, lease / 4));
    const messages = await reading.finally(() => awaitingWork.delete(agentId));
    return messages.map(({ id, senderId, body }) => ({ id, senderId, body }));
  }

  /** Makes room for an agent. A machine that comes back is listed once. */
  async function forgetFormerAgents(locationId: string, host: string): Promise<void> {
    await db.$executeRaw`
      DELETE FROM agents WHERE location_id = ${locationId}::uuid AND expires_at <= now() AND (host = ${host} OR id IN (
        SELECT id FROM agents WHERE location_id = ${locationId}::uuid AND expires_at <= now() ORDER BY seen_at DESC OFFSET ${MAX_FORMER_AGENTS}))`;
  }

  const calls: AgentDesk['calls'] = {
    async hello({ secretHash }, body, seenFrom): Promise<protocol.Welcome> {
      const location = await lookUp(secretHash);
      const locationId = location.id;
      const { host, version } = protocol.introduction.parse(body);
      await forgetFormerAgents(locationId, host);
      const problem = versionProblem(version);
      if (problem) {
        await db.agent.create({
          data: { locationId, host, version, problem, addresses: [], slots: 0, expiresAt: new Date(0) },
        });
        throw forbidden(problem);
      }
      if ((await db.agent.count({ where: { locationId, expiresAt: { gt: new Date() } } })) >= MAX_AGENTS)
        throw conflict(`A location has at most ${MAX_AGENTS} agents.`);

      const hello = protocol.hello.parse(body);
      const addresses = outgoingAddresses(hello, location.tenantId !== null, seenFrom);
      const expiresAt = fromNow(lease + NOTE_CONTACT_EVERY);
      const terms = await termsOf(location);
      const agent = await db.agent.create({
        data: { locationId, host, version, addresses, slots: hello.slots, expiresAt },
      });
      await noteAttendance(locationId);
      return { agentId: agent.id, terms };
    },

    async lease(location, body): Promise<protocol.LeaseReply> {
      const { agentId, received, termsDigest } = protocol.leaseRequest.parse(body);
      const { isContactDue } = await requireSession<{ isContactDue: boolean }>(
        location,
        agentId,
        sql`a.seen_at < now() - ${NOTE_CONTACT_EVERY} * interval '1 millisecond' AS "isContactDue"`,
      );
      if (isContactDue) await noteContact(location.id, agentId);
      const messages = await messagesFor(agentId, received);
      // These are read second, so that they include the lane of every job that is given.
      const lanes = await db.$queryRaw<{ holder: string }[]>`
        SELECT holder FROM lanes WHERE agent_id = ${agentId}::uuid AND holder IS NOT NULL AND expires_at > now()`;
      const terms = await termsOf(location);
      return {
        messages,
        lanes: lanes.map(({ holder }) => holder),
        terms: terms.digest === termsDigest ? undefined : terms,
      };
    },

    async report(location, body) {
      const { agentId, workerId, body: reports } = protocol.reportRequest.parse(body);
      const partyId = partyOf(location);
      const { hasRoom, isForAgent } = await requireSession<{ hasRoom: boolean; isForAgent: boolean }>(
        location,
        agentId,
        sql`EXISTS (SELECT FROM agents WHERE id = ${workerId}::uuid) AS "isForAgent", (
          SELECT count(*) < ${BACKLOG.count} AND coalesce(sum(octet_length(body)), 0) < ${BACKLOG.bytes}
          FROM agent_messages WHERE party_id = ${partyId}::uuid
        ) AS "hasRoom"`,
      );
      if (!hasRoom) throw tooManyRequests(1, 'Too many reports are waiting for a worker. Send this batch again later.');
      // An agent would take the message as a worker's orders.
      if (isForAgent) throw notFound('Worker');
      await mailbox.post(workerId, { senderId: agentId, partyId, body: reports });
      return {};
    },

    async reference(location, body) {
      const { agentId, name } = protocol.referenceRequest.parse(body);
      await requireSession(location, agentId);
      const document = await referenceDocument(runtime, name);
      if (!document) throw notFound('Document');
      return document.body;
    },

    async templates(location, body) {
      const { agentId, wanted } = protocol.templatesRequest.parse(body);
      await requireSession(location, agentId);
      return templateSources(runtime, wanted);
    },

    async goodbye({ secretHash }, body) {
      const { id: locationId } = await lookUp(secretHash);
      const { agentId } = protocol.session.parse(body);
      await db.$executeRaw`
        UPDATE agents SET expires_at = now() WHERE id = ${agentId}::uuid AND location_id = ${locationId}::uuid AND expires_at > now()`;
      await noteAttendance(locationId);
      return {};
    },
  };

  return {
    calls,
    async locationOf(token = '') {
      const secretHash = digestOf(token);
      return recentTokens.get(secretHash) ?? lookUp(secretHash);
    },
    close: () => mailbox.close(),
  };
}
