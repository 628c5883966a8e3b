/**
 * A signature that no call matches. TypeScript checks a call last if any of its signatures is generic and returns a
 * function. By then `defineEval` knows the Tasks' types, so they reach the functions among the call's arguments.
 */
export type InferredLate = <Unused>(unused: never, ...more: [never, never]) => () => Unused
