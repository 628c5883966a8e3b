import { z } from 'trialbook'

export const queueSchema = z.enum(['billing', 'shipping', 'returns', 'account'])
export type Queue = z.infer<typeof queueSchema>

export interface Ticket {
  customer: string
  message: string
}

export const INSTRUCTIONS = `You answer tickets for an online shop.
Begin with a line such as "Queue: billing", choosing from ${queueSchema.options.join(', ')}.
Then write a short, kind reply that tells the customer what happens next.
Never promise a refund: only the billing team can.`

export function queueOf(answer: string): string | null {
  return /^\W*queue\W+(\w+)/i.exec(answer)?.[1]?.toLowerCase() ?? null
}
