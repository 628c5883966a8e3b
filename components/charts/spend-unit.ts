export const SPEND_UNITS = ['cost', 'tokens'] as const
export type SpendUnit = (typeof SPEND_UNITS)[number]
