// Built as scanner-thread.js, beside the command.
import { systemTransport } from '@foreshore/network';
import { serveJobs } from './serve.ts';

serveJobs(({ knocks }) => systemTransport(knocks));
