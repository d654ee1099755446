import { z } from 'zod';
import { origin, serviceUrl } from './notifications.ts';
import { automaticTickets, fieldDefaults } from './tickets.ts';

export const jiraLogin = z.object({
  url: serviceUrl,
  username: z.string().trim().min(1, 'Username is required.').max(320),
  apiToken: z
    .string()
    .trim()
    .min(1, 'API token is required.')
    .max(2000)
    .regex(/^[!-~]*$/, 'A token has no spaces or accents.'),
});

export const jiraChange = z
  .object({
    projectKey: z.string().trim().min(1, 'Project key is required.').max(255),
    issueType: z.string().trim().min(1, 'Issue type is required.').max(255).describe('Its name or id.'),
    automatic: automaticTickets,
    fieldDefaults: fieldDefaults.describe(
      "Values for the project's required fields, by field id. One that is left out takes its first choice or a placeholder.",
    ),
  })
  .partial();
export type JiraChange = z.output<typeof jiraChange>;

export const jiraSettings = origin.extend({
  url: z.string(),
  username: z.string().nullable().describe('Null when it is inherited.'),
  projectKey: z.string().nullable(),
  issueType: z.string().nullable(),
  automatic: automaticTickets,
  fieldDefaults,
});
export type JiraSettings = z.output<typeof jiraSettings>;

export const jiraIssueType = z.object({ id: z.string(), name: z.string() });
export type JiraIssueType = z.output<typeof jiraIssueType>;

export const jiraProject = z.object({
  key: z.string(),
  name: z.string(),
  issueTypes: z
    .array(jiraIssueType)
    .nullable()
    .describe('Null on Data Center, which lists them for one project at a time.'),
});
export type JiraProject = z.output<typeof jiraProject>;
