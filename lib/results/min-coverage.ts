/** The share of the Tasks that must have a value, or a gate cannot judge. Apart from the gates, so that `--help` loads little. */
export const DEFAULT_MIN_COVERAGE = 0.9
