/** What one run changes of its eval. */
export interface Overrides {
  /** Replaces the eval's Agents with the native loop on each of these, under each prompt of its matrix. */
  models?: string[]
  /** Keeps only the Agents with these names, or with names that fit these patterns. */
  agents?: string[]
  tasks?: string[]
  /** Keeps only the Tasks that have one of these tags. */
  taskTags?: string[]
  attempts?: number
  concurrency?: number
  /** Keeps only so many of the Tasks, drawn at random. */
  sample?: { size: number; seed: string }
  /** For a rescore: the Agents are left out, and the eval needs no Tasks. */
  scoringOnly?: boolean
}
