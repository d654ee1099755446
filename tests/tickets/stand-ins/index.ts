import { connectWise } from './connectwise.ts';
import { helpDesk } from './email.ts';
import { gitHub } from './github.ts';
import { halo } from './halo.ts';
import { jiraCloud } from './jira.ts';
import { serviceNow } from './servicenow.ts';

/**
 * By the tracker's id. Each gives a `login` and `options` that work, a `company` on its last page, and its `tickets`.
 * `read` gives a ticket's company, summary and texts, `close` closes it, and `markupIn` lists what the system would act on.
 */
export const STAND_INS = {
  jira: jiraCloud,
  servicenow: serviceNow,
  halopsa: halo,
  connectwise: connectWise,
  github: gitHub,
  email: helpDesk,
};
