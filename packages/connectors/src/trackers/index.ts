import { connectWise } from './connectwise.ts';
import { email } from './email.ts';
import { gitHub } from './github.ts';
import { halo } from './halo.ts';
import { jira } from './jira/index.ts';
import { serviceNow } from './servicenow.ts';

export const TRACKERS = [jira, serviceNow, halo, connectWise, gitHub, email];

export { oneLine, type Passage, plainTextOf } from './passages.ts';
export type { Filing, NewTicket, TicketMail, TicketRef, Tools, Tracker, TrackerClient } from './tracker.ts';
