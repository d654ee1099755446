export { getIssue, listIssues } from './read.ts';
export { closeIssues, openIssues, type Sighting } from './sightings.ts';
export { setIssueStatus } from './status.ts';
