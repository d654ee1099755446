export { listCustomerCompanies, mapCustomers } from './companies.ts';
export { commentFor, commentOnTicket } from './filed.ts';
export { changeJira, getJira, jiraIssueTypes, jiraProjects, postTestIssue, removeJira } from './jira.ts';
export { getMailedTicket, markTicketDone } from './mailed.ts';
export { openAutomaticTicket, ticketForAction, ticketForCampaign, ticketForIssue, ticketForSelection } from './open.ts';
export { changeTracker, connectTracker, getTracker, listTrackers, postTestTicket, trackerChoices } from './settings.ts';
export { syncTickets } from './sync.ts';
export { listOfIssues } from './wording.ts';
