export { connectToJira, type JiraAccess } from './access.ts';
export { commentOn, createTicket, findTicket, listProjects, statusesOf, type TicketRef } from './calls.ts';
export type { Passage } from './document.ts';
