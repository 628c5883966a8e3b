import crc32 from 'crc-32'

/** Few enough, and long enough, that the text compresses about as a real transcript does. */
const PHRASES = Array.from({ length: 48 }, (_, index) => {
  const word = (place: number): string => (crc32.str(`${index} ${place}`) >>> 12).toString(36)
  return `the ${word(0)} of ${word(1)} is in /home/user/${word(2)}${index % 4 === 0 ? '.\n' : ', '}`
})

/** The same for the same seed, and otherwise distinct, so that no store can keep two texts as one. */
export function madeText(seed: string, length: number): string {
  let text = `${seed}: `
  for (let state = crc32.str(seed); text.length < length; state = Math.imul(state, 1_664_525) + 1_013_904_223)
    text += PHRASES[(state >>> 16) % PHRASES.length]
  return text
}
