import { z } from 'zod'
import { MAX_PAGE_SIZE } from '@/lib/store/page'

export const pageQuery = z.object({
  offset: z.coerce.number().int().min(0).max(Number.MAX_SAFE_INTEGER).default(0),
  limit: z.coerce.number().int().min(1).max(MAX_PAGE_SIZE).default(100),
})

export const viewerQuery = z.object({
  reviewer: z
    .string()
    .optional()
    .describe('Whose reviews to show before all are in, where there is no sign-in.'),
})
