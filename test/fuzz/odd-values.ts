/** Values that a careless or broken producer might write, as JSON text, since some have no other spelling. */

const quoted = (...texts: string[]) => texts.map((text) => JSON.stringify(text))
const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth)

export const ODD_KEYS = ['__proto__', 'constructor', 'toString', 'toJSON', 'length', '', '\0', '\ud800']

export const ODD_NUMBERS = [
  ...['0', '-0', '-1', '2', '0.5', '1e-320', '1e308', '-1e308', '1e999', '1000000', '2147483647'],
  ...['2147483648', '9007199254740991', '-9007199254740991', '123456789012345678901234567890'],
]

const ODD_TIMES = quoted(
  ...['0000-01-01T00:00:00Z', '0001-01-01T00:00:00+14:00', '0049-03-01T10:00:00Z', '1969-12-31T23:59:59Z'],
  ...['9999-12-31T23:59:59-12:00', '9999-12-31T23:59:59.9999999Z', '+275760-09-13T00:00:00Z', 'yesterday'],
  ...['2026-02-30T10:00:00Z', '2026-13-01T25:61:61Z', '2026-03-01T10:00:00+23:59', '2026-03-01'],
  `2026-03-01T10:00:00.${'1'.repeat(200)}Z`,
)

/** It does not compress, as one repeated letter would within an index. */
const LONG_TEXT = Array.from({ length: 3000 }, (_, index) =>
  String.fromCodePoint(0x4e00 + ((index * index * 31 + index) % 20_011)),
).join('')

export const ODD_TEXTS = quoted(
  ...ODD_KEYS,
  ...[' ', 'a\0b', 'a\udc00', '\x1b[2J\n', '..', 'a/../b', 'a\\', '%_\'"{,}', '$&(', '12', '-1', 'NaN', '😀'],
  ...[LONG_TEXT, LONG_TEXT.slice(0, 500)],
)

export const ODD_VALUES = [
  ...[
    'null',
    'true',
    'false',
    '[]',
    '{}',
    '[null]',
    '[[]]',
    '[{}]',
    '""',
    '"text"',
    '"7"',
    '7',
    '-1',
    '1e999',
  ],
  ...['123456789012345678901234567890', '{"__proto__":{"length":1}}', '{"toString":1,"valueOf":1}'],
  ...[nested(150), nested(20_000)],
]

/** Those that pass for the value's own type, and so get past the first check. */
export function oddValuesLike(value: unknown): string[] {
  if (typeof value === 'number') return ODD_NUMBERS
  if (typeof value === 'boolean') return [String(!value)]
  if (value === null) return [...ODD_NUMBERS, ...ODD_TEXTS]
  if (typeof value !== 'string') return ODD_VALUES
  return /^\d{4}-\d\d-\d\d/.test(value) ? ODD_TIMES : ODD_TEXTS
}
