import type { PageRequest } from '@/lib/store/page'

export const PAGE_SIZE = 50
export const EVALS_PER_PAGE = 8
export const DIFFERENCES_PER_PAGE = 15

/** `page` counts from 1. */
export function pageRequest(page: number, size = PAGE_SIZE): PageRequest {
  return { offset: (page - 1) * size, limit: size }
}
