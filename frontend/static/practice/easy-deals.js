/** @type {Record<number, number[]>} */
export const EASY_DEALS = { 1: [1], 2: [1], 4: [1] };
