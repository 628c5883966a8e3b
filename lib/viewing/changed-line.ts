export type Change = 'same' | 'removed' | 'added'

export interface Part {
  change: Change
  text: string
}

export interface ChangedLine {
  /** A `heading` is a patch's own line, which names a file or a place in it. */
  change: Change | 'heading'
  text: string
  /** The same text, split where its words changed. */
  parts?: Part[]
}
