export type Change = 'same' | 'removed' | 'added'

export interface Part {
  change: Change
  text: string
}

export interface ChangedLine {
  change: Change
  text: string
  /** The same text, split where its words changed. */
  parts?: Part[]
}
