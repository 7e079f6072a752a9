/** Whether two plain values, such as options of reading, have the same contents in the same order. */
export const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
