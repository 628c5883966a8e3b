import { stripVTControlCharacters } from 'node:util'

/** What a runner prints as it starts on some tests, and what it prints only once it has come to their end. `mark` tells it from a script with the same words. */
const RUNNERS = [
  {
    name: 'pytest',
    start: /^=+ test session starts =+$/,
    end: /\[100%\]|\d+ [a-z]+.* in [\d.]+ ?s|no tests ran/,
  },
  { name: 'pytest', start: /^!+ _pytest\.outcomes\.Exit: / },
  { name: 'Jest', start: /^ +● +process\.exit called with /, end: /^Tests: / },
  { name: 'cargo test', mark: /Running .*\bdeps\//, start: /^running \d+ tests?$/, end: /^test result: / },
  { name: 'the test runner', start: /^TAP version \d+$/, end: /^1\.\.\d+/ },
  { name: "Node's test runner", start: /^# Subtest: /, end: /^(not )?ok \d/ },
]

/** Only so much of a line is matched, since a long one takes time. */
const LINE_END_LENGTH = 400

/** The runner that this output shows to have stopped among its tests, as when the code under test exits with status 0. */
export function findEarlyExit(output: string): string | undefined {
  const lines = stripVTControlCharacters(output)
    .split(/\r?\n/)
    .map((line) => line.slice(-LINE_END_LENGTH))
  return RUNNERS.find(({ mark, start, end }) => {
    if (mark && !lines.some((line) => mark.test(line))) return false
    // Each start needs an end of its own, since Cargo goes on to its next program after one has exited.
    let unended = 0
    for (const line of lines) {
      if (start.test(line)) unended += 1
      else if (unended > 0 && end?.test(line)) unended -= 1
    }
    return unended > 0
  })?.name
}
