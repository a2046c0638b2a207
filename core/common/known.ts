/** What may not be at hand. It is then unknown for a cause, and never empty or zero. */
export type Known<Value, Cause> = { value: Value; cause?: undefined } | { value?: undefined; cause: Cause };
