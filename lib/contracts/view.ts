interface MarksGrid {
  kind: 'marks-grid'
  rows: { letters: string; marks: ('correct' | 'present' | 'absent')[] }[]
  title?: string
  columns?: number
  max_rows?: number
  status?: string
}

interface Markdown {
  kind: 'markdown'
  markdown: string
}

interface KeyValues {
  kind: 'key-values'
  items: { label: string; value: unknown }[]
}

/** A picture of the Environment for people, drawn on the Trial page. The Agent never sees it. */
export type View = MarksGrid | Markdown | KeyValues
