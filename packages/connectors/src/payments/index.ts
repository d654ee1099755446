export { paypal } from './paypal.ts';
export type { Charge, Handle, Notice, Order, Provider, Reading } from './provider.ts';
export { stripe } from './stripe.ts';
