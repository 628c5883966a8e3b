export interface PageRequest {
  offset: number
  limit: number
}

export interface Page<Item> {
  items: Item[]
  /** How many there are in all pages. */
  total: number
}
