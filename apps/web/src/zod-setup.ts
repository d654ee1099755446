import { config } from 'zod';

// The content security policy forbids `eval`, and even zod's test for it is reported as a violation.
config({ jitless: true });
