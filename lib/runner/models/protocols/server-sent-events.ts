import { createParser } from 'eventsource-parser'

/** Hands over the data of each event as it arrives. */
export async function readEvents(
  source: AsyncIterable<string>,
  onEvent: (data: string) => void,
): Promise<void> {
  const parser = createParser({ onEvent: ({ data }) => onEvent(data) })
  for await (const piece of source) parser.feed(piece)
  // Some gateways close without the blank line that ends their last event.
  parser.feed('\n\n')
}
