import * as tickets from '@foreshore/core/delivery/tickets';
import { done, OK, pageOf, paging, slicePage } from '@foreshore/shared/schemas/common';
import { jiraChange, jiraIssueType, jiraLogin, jiraProject, jiraSettings } from '@foreshore/shared/schemas/jira';
import { ticket } from '@foreshore/shared/schemas/tickets';
import { permittedInSteps } from '../procedures.ts';

export const get = permittedInSteps('view', 'Integration')
  .meta({ rest: 'GET /jira-settings', summary: 'The connection to Jira, or null' })
  .output(jiraSettings.nullable())
  .query(({ ctx }) => tickets.getJira(ctx));

export const logIn = permittedInSteps('add', 'Integration')
  .meta({ rest: 'POST /jira-settings', summary: 'Try a login at Jira Cloud or Data Center, and save it' })
  .input(jiraLogin)
  .output(jiraSettings.nullable())
  .mutation(({ ctx, input }) =>
    tickets.connectTracker(ctx, { tracker: 'jira', login: input }).then(() => tickets.getJira(ctx)),
  );

export const change = permittedInSteps('update', 'Integration')
  .meta({
    rest: 'PATCH /jira-settings',
    summary:
      'Choose the project, the issue type, and which tickets open by themselves. A new project must take a test issue',
  })
  .input(jiraChange)
  .output(
    jiraSettings.extend({ testIssue: ticket.nullable().describe('Null when the change needed none.') }).nullable(),
  )
  .mutation(async ({ ctx, input }) => {
    const posted = await tickets.changeJira(ctx, input);
    const settings = await tickets.getJira(ctx);
    return settings && { ...settings, testIssue: posted };
  });

export const remove = permittedInSteps('delete', 'Integration')
  .meta({ rest: 'DELETE /jira-settings', summary: 'Forget the connection to Jira' })
  .output(done)
  .mutation(({ ctx }) => tickets.removeJira(ctx).then(() => OK));

export const projects = permittedInSteps('view', 'Integration')
  .meta({ rest: 'GET /jira-settings/projects', summary: 'The projects in which the login can create issues' })
  .input(paging.extend({ size: paging.shape.size.unwrap().default(1000) }))
  .output(pageOf(jiraProject))
  .query(async ({ ctx, input }) => slicePage(await tickets.jiraProjects(ctx), input));

export const issueTypes = permittedInSteps('view', 'Integration')
  .meta({ rest: 'GET /jira-settings/issue-types', summary: 'The issue types that the login can create in a project' })
  .input(
    paging.extend({ projectKey: jiraChange.shape.projectKey.unwrap(), size: paging.shape.size.unwrap().default(1000) }),
  )
  .output(pageOf(jiraIssueType))
  .query(async ({ ctx, input }) => slicePage(await tickets.jiraIssueTypes(ctx, input.projectKey), input));

export const testIssue = permittedInSteps('update', 'Integration')
  .meta({ rest: 'POST /jira-settings/test-issue', summary: 'Post a test issue to the chosen project' })
  .output(ticket)
  .mutation(({ ctx }) => tickets.postTestIssue(ctx));
