/** What one run changes of its eval. */
export interface Overrides {
  /** Replaces the eval's Agents with the native loop on each of these. */
  models?: string[]
  /** Keeps only the Agents with these names. */
  agents?: string[]
  tasks?: string[]
  attempts?: number
  concurrency?: number
  /** Keeps only so many of the Tasks, drawn at random. */
  sample?: { size: number; seed: string }
  /** For a rescore: the Agents are left out, and the eval needs no Tasks. */
  scoringOnly?: boolean
}
