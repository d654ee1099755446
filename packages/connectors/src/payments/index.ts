export { paypal } from './paypal.ts';
export type { Charge, Handle, Notice, Provider, Reading } from './provider.ts';
export { stripe } from './stripe.ts';
