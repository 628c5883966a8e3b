/** Of each Agent at each Task. */
export const MAX_ATTEMPTS = 10_000
