/** The most that the API gives at once. */
export const MAX_PAGE_SIZE = 500

export interface PageRequest {
  offset: number
  limit: number
}

export interface Page<Item> {
  items: Item[]
  /** How many there are in all pages. */
  total: number
}
