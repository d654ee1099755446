export const PRODUCT_NAME = 'Foreshore';
