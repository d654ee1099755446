import type { Fetch } from '@foreshore/network';
import type { Choice, FieldDefaults, TicketView, TrackerField } from '@foreshore/shared/schemas/tickets';
import type { Rating } from '@foreshore/shared/severity';
import type { Passage } from './passages.ts';

export interface TicketRef extends TicketView {
  /** What the tracker's API knows it by. Unlike the key, it survives a move or a new name. */
  id: string;
}

export interface NewTicket {
  /** Foreshore's own id for it. A test ticket has none. */
  id?: string;
  /** A word that is in no other ticket. The last passage holds it. */
  reference: string;
  /** One line. */
  summary: string;
  rating: Rating;
  passages: Passage[];
}

export interface TicketMail {
  to: string;
  subject: string;
  passages: Passage[];
  headers: Record<string, string>;
}

/** All that a tracker can reach. */
export interface Tools {
  fetch: Fetch;
  consoleLink(path: string): string;
  mail(mail: TicketMail): Promise<void>;
  /** Queues the mail and records the ticket in one transaction, so that it is sent once. */
  mailAsTicket(mail: TicketMail, id: string, ticket: TicketRef): Promise<void>;
}

/** Where tickets go. An option that was not chosen is empty. */
export interface Filing<Option extends string = string> {
  options: Record<Option, string>;
  fieldDefaults: FieldDefaults;
}

export interface TrackerClient<Option extends string = string> {
  /** For each option of the type `choice`. `company` is given to those that depend on it. */
  choices: Partial<Record<Option, (company: string) => Promise<Choice[]>>>;
  /** Calls `beforeSending` once all is ready. After it, an error with no status leaves open whether the ticket was made. */
  create(ticket: NewTicket, filing: Filing<Option>, beforeSending: () => void): Promise<TicketRef>;
  /** Looks for a ticket whose creation was tried since a time, and not confirmed. */
  find?(sought: { reference: string; since: Date }, filing: Filing<Option>): Promise<TicketRef | undefined>;
  /** Whether each is done, by id, without those that are deleted or hidden. Absent when people must tell Foreshore. */
  statuses?(tickets: { id: string; isRecent: boolean }[]): Promise<Map<string, boolean>>;
  comment(id: string, passages: Passage[]): Promise<void>;
}

type Fields<Name extends string> = Record<Name, Omit<TrackerField, 'name'>>;

/** A ticket system. The console's forms are drawn from `login` and `options`. */
export interface Tracker<Login extends string = string, Option extends string = string, Found extends string = string> {
  id: string;
  name: string;
  login: Fields<Login>;
  options: Fields<Option>;
  /**
   * The option that a provider sets for each customer. Where it `isNeeded`, a customer without one gets no tickets,
   * since they would be booked to the provider's own company.
   */
  company: { option: NoInfer<Option>; isNeeded: boolean };
  /** Tries the login. `site` names where its ticket ids hold, and `found` is stored with the login. */
  connect(tools: Tools, login: Record<Login, string>): Promise<{ site: string; found: Record<Found, string> }>;
  client(tools: Tools, login: Record<NoInfer<Login | Found>, string>): TrackerClient<NoInfer<Option>>;
}

export const defineTracker = <Login extends string, Option extends string, Found extends string>(
  tracker: Tracker<Login, Option, Found>,
): Tracker => tracker;
