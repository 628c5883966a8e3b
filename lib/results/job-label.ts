interface NamedJob {
  id: string
  name: string
}

export interface LabelledJob {
  id: string
  /** Its name, with the start of its id where another Job shown has that name too. */
  label: string
}

export function labelJob({ id, name }: NamedJob, among: readonly NamedJob[]): string {
  const hasNamesake = among.some((other) => other.name === name && other.id !== id)
  // The id goes first, since a long label is cut at its end.
  return hasNamesake ? `${id.slice(0, 12)} ${name}` : name
}
